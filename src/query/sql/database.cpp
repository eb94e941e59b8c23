#include "query/sql/database.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.hpp"
#include "query/sql/budget.hpp"
#include "query/sql/scratch_files.hpp"

namespace bimq::sqlite {

Database::Database() {
  Budget::install_allocator();
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(":memory:", &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, scratch_file_system());
  connection_.reset(opened);
  require(status);
  execute("PRAGMA temp_store = FILE");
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

std::string_view text_of(sqlite3_value* value, Digits& room) {
  if (sqlite3_value_type(value) != SQLITE_FLOAT) return text_of(value);
  // Within these bounds SQLite uses no exponent, and its 15 digits lose nothing.
  constexpr ptrdiff_t kMostCharacters = 16;
  const double number = sqlite3_value_double(value);
  if (number != 0 && (std::abs(number) < 1e-3 || std::abs(number) >= 1e12)) return text_of(value);
  char* end = std::to_chars(room.begin(), room.end(), number + 0.0, std::chars_format::fixed).ptr;
  if (end - room.begin() > kMostCharacters) return text_of(value);
  if (std::find(room.begin(), end, '.') == end) end = std::ranges::copy(std::string_view(".0"), end).out;
  *end = '\0';
  return {room.begin(), end};
}

}  // namespace bimq::sqlite
