#pragma once

#include "query/sql/grouped_rows.hpp"
#include "query/sql/table_use.hpp"

namespace bimq::sqlite {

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
  void take(Constraint kind, size_t column, sqlite3_value* operand, bool by_id);
  // Leaves out the elements that an index shows to have no row.
  void narrow();
  void look_up(const Filter& ids);
  void group(std::string_view order);
  void settle();

  TableUse& use_;
  std::unique_ptr<Rows> rows_;
  std::unique_ptr<GroupedRows> grouped_;
  std::vector<Filter> filters_;
  std::vector<Filter> fixed_;  // Those of them whose operand is a literal.
  std::vector<Probe> probes_;
  bool probes_list_ = false;  // A second list would multiply the lookups.
  std::vector<ElementId> chosen_;
  std::span<const ElementId> pending_;
  ElementId element_ = kNoElement;
  size_t row_ = 0;
  size_t row_count_ = 0;
  std::string scratch_;
};

}  // namespace bimq::sqlite
