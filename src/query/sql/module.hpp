#pragma once

#include "query/sql/cursor.hpp"

namespace bimq::sqlite {

// Makes the table known to SQLite, as a virtual one. `use` must outlive the database.
void register_table(const Database& database, TableUse& use);

}  // namespace bimq::sqlite
