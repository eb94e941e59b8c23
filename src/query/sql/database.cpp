#include "query/sql/database.hpp"

#include "base/error.hpp"
#include "query/sql/budget.hpp"

namespace bimq::sqlite {

Database::Database() {
  Budget::install_allocator();
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(":memory:", &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(opened);
  require(status);
  execute("PRAGMA temp_store = MEMORY");
}

void Database::require(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  throw Error(ErrorKind::kSystem, fmt::format("SQLite failed: {}", sqlite3_errmsg(get())));
}

void Database::execute(const char* statements) const {
  require(sqlite3_exec(get(), statements, nullptr, nullptr, nullptr));
}

Prepared Database::prepare(const std::string& statement) const {
  sqlite3_stmt* prepared = nullptr;
  require(sqlite3_prepare_v2(get(), statement.c_str(), -1, &prepared, nullptr));
  return Prepared(prepared);
}

}  // namespace bimq::sqlite
