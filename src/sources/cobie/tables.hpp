#pragma once

#include <array>
#include <string>
#include <vector>

#include "sources/workbook/workbook.hpp"

namespace bimq::cobie {

using workbook::Cell;

// In the order of reading: a table refers to those before it.
enum class Table : uint8_t {
  kInstruction,
  kFacility,
  kFloor,
  kSpaceType,
  kSpace,
  kZone,
  kType,
  kComponent,
  kSystem,
  kContact,
  kSpare,
  kResource,
  kJob,
  kEvent,
  kPackage,
  kAssembly,
  kConnection,
  kAttribute,
  kDocument,
  kCoordinate,
  kImpact,
  kIssue,
  kRisk,
};
inline constexpr size_t kTables = 23;

inline bool is_group(Table table) { return table == Table::kZone || table == Table::kSystem; }

// As COBie 2.4 has it, if it has the table.
std::string_view name_of(Table table);
// By its name in either version, singular or plural.
std::optional<Table> table_named(std::string_view name);

// name_key() of the column's title in COBie 2.4: "Level.Name" gives "floorname".
std::string column_key(std::string_view title);

struct Column {
  std::string title;  // As written; empty if the column has none.
  std::string key;
};

// Whether a cell holds no value: it is blank, an error, "n/a" or the like, or it repeats the name of its field.
bool is_null(const Cell& cell, std::string_view field_key);

// A row below a table's header. It lasts only for the call that it is handed to.
struct Record {
  Table table;
  std::span<const Column> columns;
  const workbook::Row& row;

  [[nodiscard]] const Column& column_of(const Cell& cell) const;
  // A blank cell if there is none.
  [[nodiscard]] const Cell& cell(std::string_view key) const;
  // Empty for a cell that is null.
  [[nodiscard]] std::string_view operator[](std::string_view key) const;
};

bool has_core_table(const workbook::Workbook& book);

// The sheets of a workbook that are COBie's tables.
class Tables {
 public:
  // Throws an input error if the workbook is not COBie.
  explicit Tables(const workbook::Workbook& book);

  [[nodiscard]] const workbook::Workbook& book() const { return book_; }
  // Null if the workbook lacks the table.
  [[nodiscard]] const workbook::Workbook::Sheet* sheet(Table table) const {
    return sheets_.at(static_cast<size_t>(table));
  }
  // Hands over each row below the header that holds a value.
  void read(Table table, const std::function<void(const Record&)>& take) const;
  // "clinic.xlsx:Space:14"
  [[nodiscard]] std::string place(Table table, uint32_t row) const;

 private:
  const workbook::Workbook& book_;
  std::array<const workbook::Workbook::Sheet*, kTables> sheets_{};
};

}  // namespace bimq::cobie
