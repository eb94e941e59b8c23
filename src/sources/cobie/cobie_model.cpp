#include "sources/cobie/cobie_model.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "base/lazy.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "sources/cobie/reading.hpp"

namespace bimq::cobie {
namespace {

// A packed sheet cannot be read from the middle, so the first citation in a table reads all its rows again.
class Quotations {
 public:
  explicit Quotations(std::shared_ptr<const Bytes> file) : file_(std::move(file)) {}

  // A line for each cell: "Name: 101".
  [[nodiscard]] std::string of(Table table, uint32_t row) const {
    const Rows& rows = tables_.at(static_cast<size_t>(table)).get([&] { return read(table); });
    std::string text;
    for (const Entry& cell : std::ranges::equal_range(rows.cells, row, {}, &Entry::row)) {
      const bool titled = cell.column < rows.columns.size() && !rows.columns[cell.column].title.empty();
      text += fmt::format("{}{}: {}", text.empty() ? "" : "\n",
                          titled ? rows.columns[cell.column].title : "column " + workbook::column_letters(cell.column),
                          *cell.text);
      if (text.size() > limits::kCitedBytes) break;
    }
    return text;
  }

 private:
  struct Entry {
    uint32_t row;
    uint32_t column;
    const std::string* text;
  };
  struct Rows {
    std::vector<Column> columns;
    std::unordered_set<std::string> texts;  // Most are repeated in many rows.
    std::deque<Entry> cells;
  };

  [[nodiscard]] Rows read(Table table) const {
    const workbook::Workbook book(*file_);
    Rows rows;
    Tables(book).read(table, [&](const Record& record) {
      if (rows.columns.empty()) rows.columns.assign(record.columns.begin(), record.columns.end());
      for (const Cell& cell : record.row.cells)
        rows.cells.push_back({record.row.number, cell.column, &*rows.texts.emplace(cell.text).first});
    });
    return rows;
  }

  std::shared_ptr<const Bytes> file_;
  std::array<Lazy<Rows>, kTables> tables_;
};

const Repertoire& repertoire() {
  using enum Relation;
  static const Repertoire kRepertoire{.attributes = {{"IfcElement", "Description"},
                                                     {"IfcTypeObject", "Description"},
                                                     {"IfcGroup", "Description"},
                                                     {"IfcBuildingStorey", "Description"},
                                                     {"IfcBuildingStorey", "Elevation"},
                                                     {"IfcSpace", "LongName"}},
                                      .wholes = {{"IfcProject", kAggregates},
                                                 {"IfcSite", kAggregates},
                                                 {"IfcBuilding", kAggregates},
                                                 {"IfcBuildingStorey", kAggregates},
                                                 {"IfcElement", kAggregates},
                                                 {"IfcBuildingStorey", kContains},
                                                 {"IfcSpace", kContains},
                                                 {"IfcSystem", kGroups},
                                                 {"IfcZone", kGroups}},
                                      .classifications = true};
  return kRepertoire;
}

}  // namespace

bool has_tables(const Bytes& file) { return has_core_table(workbook::Workbook(file)); }

std::shared_ptr<const Model> read_model(std::shared_ptr<const Bytes> file, const OpenOptions& options) {
  const workbook::Workbook book(*file, options.check_unpacked_size);
  const Tables tables(book);
  auto draft = std::make_unique<Draft>(file, "COBie", "COBieRowId", repertoire());
  {
    Reading reading(*draft, tables);
    read_elements(reading);
    read_details(reading);
    reading.notes.write(tables, draft->facts.statement_notes);
  }

  // An extent is a table and a row in it.
  std::array<std::string_view, kTables> sheets;
  for (size_t table = 0; table < kTables; ++table) {
    if (const auto* sheet = tables.sheet(static_cast<Table>(table))) sheets.at(table) = draft->text(sheet->name);
  }
  const bool has_levels = name_key(sheets[static_cast<size_t>(Table::kFloor)]).starts_with("level");
  draft->facts.declared_schema = has_levels ? "COBie 3" : "COBie 2";
  draft->sheet_of = [sheets](Extent extent) { return sheets.at(extent.offset); };
  draft->quote = [quotations = std::make_shared<Quotations>(std::move(file))](Extent extent) {
    return quotations->of(static_cast<Table>(extent.offset), static_cast<uint32_t>(extent.length));
  };
  return finish(std::move(draft));
}

}  // namespace bimq::cobie
