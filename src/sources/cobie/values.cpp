#include "sources/cobie/values.hpp"

#include <cmath>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "sources/cobie/typed_date.hpp"

namespace bimq::cobie {
namespace {

using UnitColumn = std::pair<std::string_view, std::string_view>;
constexpr auto kUnitColumns = std::to_array<UnitColumn>({
    {"warrantydurationparts", "warrantydurationunit"},
    {"warrantydurationlabor", "warrantydurationunit"},
    {"expectedlife", "durationunit"},
    {"duration", "durationunit"},
    {"frequency", "frequencyunit"},
    {"value", "impactunit"},
});

// Digits in these are a label, whether or not the spreadsheet took them for a number.
bool is_label_column(std::string_view key) {
  constexpr auto kEndings = std::to_array<std::string_view>(
      {"name", "number", "code", "tag", "identifier", "reference", "description", "phone", "postalbox"});
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return key.ends_with(ending); });
}

// Not so for "007", "+44", "1E18" or a bar code, which would lose something as numbers.
bool is_written_as_number(std::string_view text, char mark) {
  constexpr size_t kExactDigits = 15;
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::string_view whole = text.substr(0, text.find(mark));
  if (whole.empty() || whole.size() > kExactDigits || (whole.size() > 1 && whole[0] == '0')) return false;
  return std::ranges::all_of(text, [&](char c) { return is_digit(c) || c == mark; });
}

Value plain_number(double number) {
  constexpr double kExactWhole = 1e15;
  const bool whole = std::abs(number) < kExactWhole && number == std::trunc(number);
  return whole ? Value::of_integer(static_cast<int64_t>(number)) : Value::of_real(round_stored(number));
}

}  // namespace

Property Values::field(const Record& record, const Cell& cell, Place place) {
  const Column& column = record.column_of(cell);
  Property property{.name = draft_.name(column.title), .ref = place.ref, .line = place.line};
  property.unfilled = is_null(cell, column.key);
  if (property.unfilled) {
    property.value = Value::of_text(draft_.name(cell.text)->text);
  } else {
    fill(property, record, cell);
  }
  return property;
}

Property Values::attribute(const Record& record, Place place) {
  Property property{.name = draft_.name(record.cell("name").text), .ref = place.ref, .line = place.line};
  const Cell& cell = record.cell("value");
  property.unfilled = is_null(cell, property.name->key);
  if (property.unfilled) {
    if (!cell.text.empty()) property.value = Value::of_text(draft_.name(cell.text)->text);
  } else {
    fill_measure(property, record, cell, unit_in(record, "unit"));
  }
  return property;
}

void Values::fill(Property& property, const Record& record, const Cell& cell) {
  const std::string_view key = record.column_of(cell).key;
  if (const Unit* unit = conventions_.unit_of(key)) {
    fill_measure(property, record, cell, *unit);
  } else if (const auto* found = std::ranges::find(kUnitColumns, key, &UnitColumn::first);
             found != kUnitColumns.end()) {
    fill_measure(property, record, cell, unit_in(record, found->second));
  } else if (key == "replacementcost") {
    fill_measure(property, record, cell, {.kind = Unit::Kind::kKnown, .si = {"IfcMonetaryMeasure"}});
    if (property.value.number())
      property.value = property.value.as(draft_.value_type("IfcMonetaryMeasure", conventions_.currency()));
  } else if (key == "createdon" || key.ends_with("date")) {
    fill_date(property, record, cell);
  } else if (is_label_column(key)) {
    fill_text(property, cell.text);
  } else {
    fill_plain(property, cell);
  }
}

void Values::fill_measure(Property& property, const Record& record, const Cell& cell, const Unit& unit) {
  std::optional<double> number = cell.number;
  if (unit.kind == Unit::Kind::kNone || (cell.kind != Cell::Kind::kNumber && cell.kind != Cell::Kind::kText)) {
    fill_plain(property, cell);
    return;
  }
  if (cell.kind == Cell::Kind::kText) {
    const TypedNumber typed(cell.text);
    number = conventions_.mark().read(typed);
    // An attribute may well be a list, such as "100,200", so it stays text.
    if (!number && typed.with_point && typed.with_comma && record.table != Table::kAttribute) {
      throw Error(ErrorKind::kInput,
                  fmt::format("the text {} in {} could be {} or {}; make the cell a number", in_quotes(cell.text),
                              in_quotes(record.column_of(cell).title), *typed.with_point, *typed.with_comma),
                  tables_.place(record.table, record.row.number));
    }
  }
  const bool known = unit.kind != Unit::Kind::kUnknown;
  const ValueType& type = known ? draft_.value_type(unit.si.ifc_type) : draft_.value_type("", unit.written);
  if (number) {
    const double si = known ? unit.si.to_si(*number) : round_stored(*number);
    property.unfilled = !std::isfinite(si);
    property.value = property.unfilled ? Value::none(type) : Value::of_real(si, type);
    if (property.unfilled) property.flaws.add(Flaw::kNonFinite);
    if (!known) property.flaws.add(Flaw::kUnknownUnit);
    if (unit.kind == Unit::Kind::kAssumed) property.flaws.add(Flaw::kAssumedUnit);
  } else if (const std::optional<Quantity> own = parse_quantity(cell.text); known && own && own->unit == type.unit) {
    property.value = Value::of_real(own->value, type);  // "2700 mm"
  } else {
    fill_text(property, cell.text);
  }
}

void Values::fill_date(Property& property, const Record& record, const Cell& cell) {
  constexpr double kPastAnyYear = 10'000;  // "2012" is a year, not a day in 1905.
  constexpr size_t kDayLength = 10;
  const double serial = parse_real(cell.text).value_or(0);
  std::string text(cell.text);
  if (serial >= kPastAnyYear) text = tables_.book().dates().text(serial).value_or(text);
  if (text.size() >= kDayLength && text[4] == '-' && text[7] == '-') {
    if (text[kDayLength] == ' ') text[kDayLength] = 'T';
  } else if (const std::vector<std::string> readings = readings_of_date(text); readings.size() == 1) {
    text = readings[0];
  } else if (!readings.empty()) {
    notes_.add(record,
               "a date typed as text has its day or its month first, and stays as written; make the cell a date");
  }
  if (text.size() > kDayLength && text.substr(kDayLength) == "T00:00:00") text.resize(kDayLength);
  fill_text(property, text);
}

void Values::fill_plain(Property& property, const Cell& cell) {
  std::optional<double> number;
  if (cell.kind == Cell::Kind::kNumber) {
    number = cell.number;
  } else if (conventions_.mark().is_comma() && is_written_as_number(cell.text, ',')) {
    number = TypedNumber(cell.text).with_comma;
  } else if (is_written_as_number(cell.text, '.')) {
    number = conventions_.mark().is_comma() ? conventions_.mark().read(TypedNumber(cell.text)) : parse_real(cell.text);
  }
  if (number) {
    property.value = plain_number(*number);
  } else if (equals_ignoring_case(cell.text, "true") || equals_ignoring_case(cell.text, "false")) {
    property.value = Value::of_boolean(to_lower(cell.text[0]) == 't');
  } else {
    fill_text(property, cell.text);
  }
}

void Values::fill_text(Property& property, std::string_view text) {
  property.value = Value::of_text(draft_.text(text));
}

const Unit& Values::unit_in(const Record& record, std::string_view key) {
  const Name* written = draft_.name(record[key]);
  const auto [found, is_new] = units_.try_emplace(written);
  if (is_new) found->second = unit_named(written->text);
  return found->second;
}

}  // namespace bimq::cobie
