#pragma once

#include <string>

#include "query/sql/table.hpp"

namespace bimq::sqlite {

// Lets a database run one SELECT over the tables and nothing else, and words whatever goes wrong with it.
class Sandbox {
 public:
  // From here on the database refuses bimq's own statements too.
  Sandbox(const Database& database, Context& context, const Tables& tables, std::string_view query);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  Prepared prepare();
  // Whether there is another row.
  bool step(sqlite3_stmt* statement);

 private:
  // Throws unless SQLite may go on.
  void authorize(int action, std::string_view first, std::string_view second);
  [[noreturn]] void fail(int status) const;

  sqlite3* connection_;
  Context& context_;
  const Tables& tables_;
  std::string_view query_;
};

}  // namespace bimq::sqlite
