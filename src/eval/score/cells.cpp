#include "eval/score/cells.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"
#include "eval/records.hpp"

namespace bimq::eval {
namespace {

constexpr size_t kScoredCells = 100;  // Each pair is compared.

std::vector<CellRecords> cells_in(const std::string& path) {
  Records records = read_records(path);
  std::vector<CellRecords> cells;
  std::map<std::string, size_t> positions;
  for (Datum& row : records.rows) {
    const auto [position, first] = positions.emplace(row["cell"].text(), cells.size());
    if (first) cells.push_back({position->first, path, {}});
    cells[position->second].rows.push_back(std::move(row));
  }
  if (cells.empty()) cells.push_back({"", path, {}});
  if (records.settings.is_null()) std::ranges::sort(cells, {}, &CellRecords::name);
  for (CellRecords& cell : cells) std::ranges::sort(cell.rows, precedes);
  return cells;
}

}  // namespace

bool precedes(const Datum& record, const Datum& other) {
  const std::string_view id = record["id"].text();
  const std::string_view other_id = other["id"].text();
  return std::pair(id.size(), id) < std::pair(other_id.size(), other_id);
}

bool is_graded(const Datum& record) {
  return record["status"].text() == "answered" || record["status"].text() == "abstained";
}

std::vector<CellRecords> read_cells(const std::vector<std::string>& paths) {
  std::vector<CellRecords> cells;
  std::map<std::string, size_t> uses;
  for (const std::string& path : paths) {
    if (std::ranges::count(paths, path) > 1) throw usage_error("{} is given twice", in_quotes(path));
    for (CellRecords& cell : cells_in(path)) ++uses[cells.emplace_back(std::move(cell)).name];
    if (cells.size() > kScoredCells) {
      throw Error(ErrorKind::kInput,
                  fmt::format("this makes {} cells, and at most {} are compared at once", cells.size(), kScoredCells),
                  path);
    }
  }
  for (CellRecords& cell : cells) {
    if (cell.name.empty()) {
      if (cells.size() > 1) cell.name = cell.path;
    } else if (uses[cell.name] > 1) {
      cell.name = cell.path + ": " + cell.name;
    }
  }
  return cells;
}

std::vector<std::string> distinct(const Datum::List& records, std::string_view key) {
  std::vector<std::string> texts;
  for (const Datum& record : records) {
    if (!record[key].text().empty()) texts.emplace_back(record[key].text());
  }
  sort_unique(texts);
  return texts;
}

std::vector<std::string> distinct_in(const std::vector<CellRecords>& cells, std::string_view key) {
  std::vector<std::string> texts;
  for (const CellRecords& cell : cells) std::ranges::move(distinct(cell.rows, key), std::back_inserter(texts));
  sort_unique(texts);
  return texts;
}

}  // namespace bimq::eval
