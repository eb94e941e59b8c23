#include "sources/cobie/tables.hpp"

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "model/property.hpp"

namespace bimq::cobie {
namespace {

using Renamed = std::pair<std::string_view, std::string_view>;

constexpr std::array<std::string_view, kTables> kNames = {
    "Instruction", "Facility",  "Floor",    "SpaceType",  "Space",  "Zone",  "Type",    "Component",
    "System",      "Contact",   "Spare",    "Resource",   "Job",    "Event", "Package", "Assembly",
    "Connection",  "Attribute", "Document", "Coordinate", "Impact", "Issue", "Risk"};

constexpr auto kRenamedColumns = std::to_array<Renamed>({
    {"externalsystem", "extsystem"},
    {"externalobject", "extobject"},
    {"externalidentifier", "extidentifier"},
    {"externalfacilityobject", "extobject"},
    {"externalfacilityidentifier", "extidentifier"},
    {"levelname", "floorname"},
    {"spacename", "space"},
    {"spacenames", "space"},
    {"componentname", "componentnames"},
    {"table", "sheetname"},
    {"tablename", "rowname"},
    {"linearunit", "linearunits"},
    {"areaunit", "areaunits"},
    {"volumeunit", "volumeunits"},
});

std::vector<Column> columns_of(const workbook::Row& header) {
  std::vector<Column> columns(header.cells.back().column + 1);
  for (const Cell& cell : header.cells) columns[cell.column] = {std::string(cell.text), column_key(cell.text)};
  return columns;
}

bool is_header(Table table, const workbook::Row& row) {
  return std::ranges::any_of(row.cells, [&](const Cell& cell) {
    const std::string key = column_key(cell.text);
    return key == "name" || (table == Table::kContact && key == "email");
  });
}

}  // namespace

std::string_view name_of(Table table) { return kNames.at(static_cast<size_t>(table)); }

std::optional<Table> table_named(std::string_view name) {
  std::string key = name_key(name);
  if (key.ends_with("ies")) key.replace(key.size() - 3, 3, "y");
  if (key.ends_with('s')) key.pop_back();
  if (key == "level") return Table::kFloor;
  if (key == "company") return Table::kContact;
  const auto* found =
      std::ranges::find_if(kNames, [&](std::string_view one) { return equals_ignoring_case(one, key); });
  return found != kNames.end() ? std::optional(static_cast<Table>(found - kNames.begin())) : std::nullopt;
}

std::string column_key(std::string_view title) {
  std::string key = name_key(title);
  std::erase_if(key, [](char c) { return c == '.' || c == '*'; });  // Templates star the required columns.
  const auto* renamed = std::ranges::find(kRenamedColumns, key, &Renamed::first);
  return renamed != kRenamedColumns.end() ? std::string(renamed->second) : key;
}

bool is_null(const Cell& cell, std::string_view field_key) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"n/a", "na", "n.a", "n\\a", "#n/a", "-", "--", "–", "—", "null", "tbc", "tbd", "not applicable"});
  // What programs write for a date that was never set.
  constexpr auto kDates = std::to_array<std::string_view>({"0001-01-01", "1899-12-30", "1899-12-31", "1900-12-31"});
  if (cell.kind == Cell::Kind::kError || cell.text.empty()) return true;
  return std::ranges::any_of(kWords, [&](std::string_view word) { return equals_ignoring_case(cell.text, word); }) ||
         std::ranges::any_of(kDates, [&](std::string_view date) { return cell.text.starts_with(date); }) ||
         is_unfilled(Value::of_text(cell.text), Name{.key = field_key});
}

const Column& Record::column_of(const Cell& cell) const {
  static const Column kUntitled;
  return cell.column < columns.size() ? columns[cell.column] : kUntitled;
}

const Cell& Record::cell(std::string_view key) const {
  static constexpr Cell kBlank;
  const auto found = std::ranges::find_if(row.cells, [&](const Cell& one) { return column_of(one).key == key; });
  return found != row.cells.end() ? *found : kBlank;
}

std::string_view Record::operator[](std::string_view key) const {
  const Cell& found = cell(key);
  return is_null(found, key) ? "" : found.text;
}

bool has_core_table(const workbook::Workbook& book) {
  constexpr std::array kCore = {Table::kFacility, Table::kFloor, Table::kSpace, Table::kType, Table::kComponent};
  return std::ranges::any_of(book.sheets(), [&](const workbook::Workbook::Sheet& one) {
    const std::optional<Table> table = table_named(one.name);
    return table && std::ranges::count(kCore, *table) > 0;
  });
}

Tables::Tables(const workbook::Workbook& book) : book_(book) {
  std::vector<std::string> names;
  for (const workbook::Workbook::Sheet& one : book.sheets()) {
    names.push_back(in_quotes(one.name));
    const std::optional<Table> table = table_named(one.name);
    if (!table) continue;
    if (sheet(*table) != nullptr) {
      throw Error(ErrorKind::kInput,
                  fmt::format("the sheets {} and {} are both COBie's table {}; rename the one that is not",
                              in_quotes(sheet(*table)->name), names.back(), name_of(*table)),
                  book.name());
    }
    sheets_.at(static_cast<size_t>(*table)) = &one;
  }
  if (has_core_table(book)) return;
  throw Error(ErrorKind::kInput,
              fmt::format("this workbook is not COBie: it has no sheet named Facility, Floor, Space, Type or "
                          "Component. Its sheets: {}",
                          join_some(names, 8)),
              book.name());
}

void Tables::read(Table table, const std::function<void(const Record&)>& take) const {
  if (sheet(table) == nullptr) return;
  std::vector<Column> columns;
  uint32_t first_row = 0;
  uint32_t header_row = 0;
  const std::vector<workbook::TallCell> tall_cells = book_.read(*sheet(table), [&](const workbook::Row& row) {
    if (columns.empty()) {
      if (first_row == 0 && row.cells.size() > 1) first_row = row.number;
      if (is_header(table, row)) columns = columns_of(row);
      header_row = row.number;
      return;
    }
    const Record record{table, columns, row};
    bool has_value = false;
    for (const Cell& cell : row.cells) {
      const Column& column = record.column_of(cell);
      if (column.title.empty()) continue;
      if (cell.kind == Cell::Kind::kUncalculated) {
        throw Error(ErrorKind::kInput,
                    fmt::format("the formula in {} was saved without its result; open the workbook in a spreadsheet "
                                "program and save it again",
                                in_quotes(column.title)),
                    place(table, row.number));
      }
      has_value = has_value || (!is_null(cell, column.key) && cell.text != column.title);
    }
    if (has_value) take(record);
  });
  if (columns.empty() && first_row != 0) {
    throw Error(ErrorKind::kInput, "this is not a COBie table: no row has the column heading Name",
                place(table, first_row));
  }
  for (const auto [column, row] : tall_cells) {
    if (row <= header_row || column >= columns.size() || columns[column].title.empty()) continue;
    throw Error(ErrorKind::kInput,
                fmt::format("cells of {} are merged across rows; unmerge them and give each row its value",
                            in_quotes(columns[column].title)),
                place(table, row));
  }
}

std::string Tables::place(Table table, uint32_t row) const {
  return place_of(fmt::format("{}:{}", book_.name(), sheet(table)->name), row);
}

}  // namespace bimq::cobie
