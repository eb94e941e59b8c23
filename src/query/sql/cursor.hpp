#pragma once

#include "query/sql/classes.hpp"
#include "query/sql/grouped_rows.hpp"
#include "query/sql/table.hpp"

namespace bimq::sqlite {

// A table within one statement, with what is needed to explain why it gave no row.
struct TableUse {
  // Tells "no results" from "no data recorded".
  void report() const;

  Context& context;
  Classes& classes;
  Table& table;
  bool gave_rows = false;
  std::vector<bool> looked_at;  // By ElementId; empty if the table was never read.
  std::vector<Filter> first_filters;
};

// Walks the rows that pass a plan's constraints, in the order of the elements unless the plan names another.
class Cursor : public sqlite3_vtab_cursor {
 public:
  explicit Cursor(TableUse& use) : sqlite3_vtab_cursor{}, use_(use), rows_(use.table.open()) {}

  [[nodiscard]] Context& context() const { return use_.context; }
  void start(std::string_view plan, Operands operands);
  void advance();
  [[nodiscard]] bool at_end() const { return grouped_ ? grouped_->at_end() : row_ >= row_count_; }
  // The column after the table's last is the row's key.
  Value cell(size_t column);

 private:
  void look_up(const Filter& ids);
  void group(std::string_view order);
  void settle();
  bool passes();

  TableUse& use_;
  std::unique_ptr<Rows> rows_;
  std::unique_ptr<GroupedRows> grouped_;
  std::vector<Filter> filters_;
  std::vector<ElementId> chosen_;
  std::span<const ElementId> pending_;
  ElementId element_ = kNoElement;
  size_t row_ = 0;
  size_t row_count_ = 0;
  std::string scratch_;
};

}  // namespace bimq::sqlite
