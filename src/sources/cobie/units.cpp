#include "sources/cobie/units.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/units.hpp"

namespace bimq::cobie {
namespace {

constexpr auto kKindsOfValue = std::to_array<std::string_view>(
    {"", "each", "ea", "count", "number", "integer", "real", "ratio", "boolean", "logical", "label", "text", "string",
     "identifier", "enum", "enumeration", "classification", "none", "unitless"});

using Respelt = std::pair<std::string_view, std::string_view>;
constexpr auto kRespelt = std::to_array<Respelt>({
    {"foot", "ft"}, {"inch", "in"},     {"squarefoot", "ft2"}, {"cubicfoot", "ft3"}, {"sqft", "ft2"},
    {"sf", "ft2"},  {"sqm", "m2"},      {"cum", "m3"},         {"cuft", "ft3"},      {"kw", "kW"},
    {"kpa", "kPa"}, {"amp", "A"},       {"amps", "A"},         {"c", "°C"},          {"degc", "°C"},
    {"degf", "°F"}, {"lb", "lbm"},      {"lbs", "lbm"},        {"pounds", "lbm"},    {"l/s", "L/s"},
    {"l", "L"},     {"m3/h", "m³/h"},   {"m3/hr", "m³/h"},     {"percent", "%"},     {"minute", "min"},
    {"hour", "h"},  {"minutes", "min"}, {"hours", "h"},        {"cfm", "CFM"},
});

std::optional<revit::Unit> find(std::string_view written, std::string key) {
  if (const std::optional<revit::Unit> unit = revit::unit_named(written)) return unit;
  std::erase_if(key, [](char c) { return c == '.' || c == '^'; });
  if (const size_t at = key.rfind("tre"); at != std::string::npos) key.replace(at, 3, "ter");
  if (const auto* found = std::ranges::find(kRespelt, key, &Respelt::first); found != kRespelt.end())
    key = found->second;
  if (const std::optional<UserUnit> time = find_unit(key); time && time->si == "s")
    return revit::Unit{"IfcTimeMeasure", time->scale};
  const std::optional<revit::Unit> unit = revit::unit_named(key);
  return unit ? unit : revit::unit_named(key + "s");
}

}  // namespace

Unit unit_named(std::string_view written) {
  const std::string key = name_key(written);
  if (std::ranges::count(kKindsOfValue, key) > 0) return {};
  // Lower case would make a letter another unit: T is no tonne, and H no hour.
  const bool is_letter = written.size() == 1 && written != "M" && written != "C";
  const std::optional<revit::Unit> si = find(written, is_letter ? std::string(written) : key);
  return {si ? Unit::Kind::kKnown : Unit::Kind::kUnknown, si.value_or(revit::Unit()), std::string(written)};
}

}  // namespace bimq::cobie
