#pragma once

#include <sqlite3.h>

#include <array>
#include <memory>
#include <string>
#include <string_view>

namespace bimq::sqlite {

struct Closer {
  void operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }
  void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
};

using Prepared = std::unique_ptr<sqlite3_stmt, Closer>;

// An empty database that never touches a file, for one thread at a time. Its methods are for bimq's own statements,
// whose failure is a system error.
class Database {
 public:
  Database();

  [[nodiscard]] sqlite3* get() const { return connection_.get(); }
  void require(int status) const;
  void execute(const char* statements) const;
  [[nodiscard]] Prepared prepare(const std::string& statement) const;

 private:
  std::unique_ptr<sqlite3, Closer> connection_;
};

// Empty for NULL. It ends in a zero byte, and lasts until the value changes.
inline std::string_view text_of(sqlite3_value* value) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
  return text != nullptr ? std::string_view(text, sqlite3_value_bytes(value)) : "";
}

// The same text. SQLite is slow to write out a real, which a search through all values does for most rows.
using Digits = std::array<char, 32>;
std::string_view text_of(sqlite3_value* value, Digits& room);

inline bool is_null(sqlite3_value* value) { return sqlite3_value_type(value) == SQLITE_NULL; }

}  // namespace bimq::sqlite
