#include "sources/cobie/conventions.hpp"

#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"

namespace bimq::cobie {
namespace {

// Columns that are taken to share a unit, and the sizes in SI between which their median lies in any real building.
struct Measure {
  std::string_view what;
  std::string_view columns;
  bool area = false;
  double least = 0;
  double most = 0;
};

constexpr std::string_view kElevation = "elevation";
constexpr auto kMeasures = std::to_array<Measure>({
    // Judged by the steps between floors: a site may be at any altitude.
    {"elevations and coordinates", "elevation coordinatexaxis coordinateyaxis coordinatezaxis", false, 0.1, 100},
    {"heights of floors", "height", false, 0.5, 100},
    {"usable heights", "usableheight", false, 0.5, 100},
    {"nominal sizes", "nominallength nominalwidth nominalheight length", false, 0.005, 100},
    {"areas", "grossarea netarea area", true, 0.01, 500'000},
});

// By the key of their column.
using Samples = std::map<std::string_view, std::vector<TypedNumber>>;

Samples read_samples(const Tables& tables, DecimalMark& mark) {
  Samples samples;
  for (const Measure& measure : kMeasures) {
    for (const std::string_view column : split(measure.columns, ' ')) samples[column] = {};
  }
  for (const Table table : {Table::kFloor, Table::kSpace, Table::kType}) {
    tables.read(table, [&](const Record& record) {
      for (const Cell& cell : record.row.cells) {
        const auto found = samples.find(record.column_of(cell).key);
        if (found == samples.end() || (found->first == "height" && table != Table::kFloor)) continue;
        TypedNumber& number = found->second.emplace_back(cell.text);
        if (cell.kind == Cell::Kind::kText) mark.learn_from(number);
        if (cell.kind == Cell::Kind::kNumber) number.with_comma = number.with_point;
      }
    });
  }
  return samples;
}

std::optional<double> typical(std::vector<double> values, bool by_steps) {
  if (by_steps && !values.empty()) {
    sort_unique(values);
    std::adjacent_difference(values.begin(), values.end(), values.begin());
    values.erase(values.begin());
  }
  std::erase_if(values, [](double value) { return value <= 0; });
  std::ranges::sort(values);
  return values.empty() ? std::nullopt : std::optional(values[values.size() / 2]);
}

// Exporters mix up metres with millimetres, and feet with inches. Nothing else is guessed.
Unit checked(const Unit& declared, const Measure& measure, std::optional<double> size,
             std::vector<std::string>& notes) {
  const auto fits = [&](const Unit& unit) {
    return *size * unit.si.scale >= measure.least && *size * unit.si.scale <= measure.most;
  };
  if (!size || declared.kind == Unit::Kind::kUnknown || fits(declared)) return declared;
  const double power = std::log10(declared.si.scale);
  const bool metric = std::abs(power - std::round(power)) < 1e-9;
  std::string_view others = metric ? "metres, millimetres" : "feet, inches";
  if (measure.area) others = metric ? "square metres, square millimetres" : "square feet, square inches";
  const std::string opening = fmt::format("Units: the {} do not fit the workbook's unit ({})", measure.what,
                                          declared.written.empty() ? "none is declared" : declared.written);
  for (const std::string_view name : split(others, ',')) {
    if (Unit other = unit_named(name); fits(other)) {
      notes.push_back(fmt::format("{}, and were read as {}.", opening, name));
      return other;
    }
  }
  notes.push_back(opening + ", and were left as stored, without a unit.");
  return {.kind = Unit::Kind::kUnknown};
}

}  // namespace

Conventions::Conventions(const Tables& tables, FileFacts& facts) {
  read_declared(tables);
  for (const auto& [label, key] : {std::pair("length", "linearunits"),
                                   {"area", "areaunits"},
                                   {"volume", "volumeunits"},
                                   {"currency", "currencyunit"}}) {
    if (!declared_[key].empty()) facts.units.set(label, declared_[key]);
  }

  Samples samples = read_samples(tables, mark_);
  for (const Measure& measure : kMeasures) {
    const std::vector<std::string_view> columns = split(measure.columns, ' ');
    std::vector<double> values;
    for (const std::string_view column : columns) {
      for (const TypedNumber& number : samples[column]) {
        if (const std::optional<double> value = mark_.read(number)) values.push_back(*value);
      }
    }
    const std::optional<double> size = typical(std::move(values), columns[0] == kElevation);
    const Unit unit = checked(declared_unit(measure.area), measure, size, facts.notes);
    for (const std::string_view column : columns) by_column_[column] = unit;
  }
}

void Conventions::read_declared(const Tables& tables) {
  tables.read(Table::kFacility, [&](const Record& record) {
    for (const auto& [key, unit] : declared_) declare(key, record[key], tables, Table::kFacility, record.row.number);
  });
  const workbook::Workbook::Sheet* instruction = tables.sheet(Table::kInstruction);
  if (instruction == nullptr || !declared_["linearunits"].empty()) return;
  // COBie 3 has them here, each beside its label or below it.
  std::map<uint32_t, std::string> labels_above;
  tables.book().read(*instruction, [&](const workbook::Row& row) {
    std::map<uint32_t, std::string> labels;
    for (const Cell& cell : row.cells) {
      if (const std::string key = column_key(cell.text); declared_.contains(key)) labels[cell.column] = key;
    }
    for (const Cell& cell : row.cells) {
      if (labels.contains(cell.column) || is_null(cell, "")) continue;
      if (labels.size() == 1 && cell.column == labels.begin()->first + 1)
        declare(labels.begin()->second, cell.text, tables, Table::kInstruction, row.number);
      if (labels_above.size() > 1 && labels_above.contains(cell.column))
        declare(labels_above[cell.column], cell.text, tables, Table::kInstruction, row.number);
    }
    labels_above = std::move(labels);
  });
}

void Conventions::declare(std::string_view key, std::string_view unit, const Tables& tables, Table table,
                          uint32_t row) {
  std::string& known = declared_.find(key)->second;
  if (known.empty()) known = unit;
  if (unit.empty() || name_key(known) == name_key(unit)) return;
  throw Error(ErrorKind::kInput,
              fmt::format("the workbook declares both {} and {} as its unit", in_quotes(known), in_quotes(unit)),
              tables.place(table, row));
}

Unit Conventions::declared_unit(bool area) const {
  const std::string_view measure = area ? "IfcAreaMeasure" : "IfcLengthMeasure";
  const std::string& written = declared_.at(area ? "areaunits" : "linearunits");
  if (written.empty()) {
    // Beside feet, square metres would be a bad guess.
    const std::string other = name_key(declared_.at(area ? "linearunits" : "areaunits"));
    const bool metric = other.empty() || other.find('m') != std::string::npos;
    return {.kind = metric ? Unit::Kind::kAssumed : Unit::Kind::kUnknown, .si = {measure}};
  }
  const Unit unit = unit_named(written);
  return unit.si.ifc_type == measure ? unit : Unit{.kind = Unit::Kind::kUnknown, .written = written};
}

const Unit* Conventions::unit_of(std::string_view key) const {
  const auto found = by_column_.find(key);
  return found != by_column_.end() ? &found->second : nullptr;
}

}  // namespace bimq::cobie
