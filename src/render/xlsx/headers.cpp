#include "render/xlsx/headers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "query/shapes/figures.hpp"

namespace bimq {
namespace {

constexpr std::array<std::string_view, 4> kStatistics = {"sum", "min", "max", "mean"};

// The member in which a row states the column's unit.
const Datum& unit_in_row(const Datum& row, const std::string& column, bool named_by_user) {
  if (const Datum* own = row.find(column + "_unit")) return *own;
  if (column == "value") return row["unit"];
  static const Datum kNone;
  if (named_by_user) return kNone;
  const size_t last_word = column.rfind('_') + 1;
  if (column != "thickness" && std::ranges::count(kStatistics, column.substr(last_word)) == 0) return kNone;
  const Datum* shared = row.find(column.substr(0, last_word) + "unit");
  return shared != nullptr ? *shared : row["unit"];
}

std::string_view unit_of(const Datum& reply, const Datum::List& rows, const std::string& column) {
  // A field goes by field_NAME where its name is taken.
  const Datum& of_fields = reply["summary"]["field_units"];
  const bool is_field = rows[0].find("field_" + column) == nullptr;
  const Datum& stated = of_fields[column.starts_with("field_") ? column.substr(column.find('_') + 1) : column];
  if (is_field && !stated.is_null()) return stated.text() != "no unit" ? stated.text() : "";
  const std::string_view query = reply["query"].text();
  if (query == "measure") {
    if (column.starts_with("box_m")) return "m";
    const auto figure = std::ranges::find(figures(), column, &Figure::column);
    if (figure != figures().end()) return figure->type().unit;
  }
  std::optional<std::string_view> common;
  for (const Datum& row : rows) {
    if (!row[column].number()) continue;
    const std::string_view unit = unit_in_row(row, column, query == "sql" || query == "run").text();
    if (unit.empty() || unit != common.value_or(unit)) return {};
    common = unit;
  }
  return common.value_or("");
}

}  // namespace

std::string header_of(const Datum& reply, const Datum::List& rows, const std::string& column) {
  const std::string_view unit = unit_of(reply, rows, column);
  return unit.empty() ? column : fmt::format("{} ({})", column, unit);
}

}  // namespace bimq
