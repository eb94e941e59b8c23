#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "base/arena.hpp"
#include "query/sql/context.hpp"

namespace bimq::sqlite {

// A statement's rows, kept compactly, and given out as JSON can hold them and with their citations.
class Result {
 public:
  Result(const View& view, sqlite3_stmt* statement);

  // Takes the statement's current row.
  void add(sqlite3_stmt* statement, Context& context);
  void report(Context& context) const;

  [[nodiscard]] size_t size() const { return rows_.size(); }
  // From any thread.
  [[nodiscard]] Datum row(size_t at) const;

 private:
  struct Row {
    const Value* cells = nullptr;
    ElementId element = kNoElement;
    uint64_t line_ref = 0;  // Context::ref_of_line() of its own `line`.
  };

  Value read(sqlite3_value* value, Context& context);
  void trace_line(Row& row, const Context& context);
  [[nodiscard]] size_t position_of(std::string_view name) const;

  const View& view_;
  std::vector<std::string> names_;
  std::vector<std::string> renamed_;
  size_t id_;  // Each is names_.size() if there is no such column.
  size_t ref_;
  size_t line_;
  Arena arena_;
  ArenaWriter writer_{arena_};
  std::vector<Value> cells_;
  std::deque<Row> rows_;
  size_t uncited_ = 0;
  size_t lines_adrift_ = 0;     // Whose file or sheet is not known.
  bool has_own_place_ = false;  // Its `ref` or `line` is not the element's, but a property's for instance.
};

}  // namespace bimq::sqlite
