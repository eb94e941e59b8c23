#pragma once

#include <span>
#include <string>

#include "query/sql/table.hpp"

namespace bimq::sqlite {

inline constexpr std::string_view kOwnFunctions = "bimq adds prop, is_a, number, median and REGEXP";

// Gives the tables' layout, which is what a PRAGMA or a look at sqlite_master is usually after.
[[noreturn]] void fail_not_select(const Tables& tables);

// Throws SQLite's message as a usage error, with its place and how to mend it. `offset` is negative if unknown.
[[noreturn]] void fail_with_advice(std::string_view message, std::string_view query, int offset, const Tables& tables,
                                   std::span<const std::string> functions);

}  // namespace bimq::sqlite
