#include "base/units.hpp"

#include <array>
#include <map>
#include <numbers>

#include "base/imperial.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

struct TypedUnit {
  std::string_view spellings;
  std::string_view si;
  double scale;
  double offset = 0;
};

constexpr auto kUnits = std::to_array<TypedUnit>({
    {"mm", "m", 1e-3},
    {"cm", "m", 1e-2},
    {"dm", "m", 0.1},
    {"m", "m", 1},
    {"km", "m", 1e3},
    {"in inch", "m", kInch},
    {"ft feet foot", "m", kFoot},
    {"yd", "m", kYard},
    {"mm2 mm²", "m2", 1e-6},
    {"cm2 cm²", "m2", 1e-4},
    {"m2 m² sqm", "m2", 1},
    {"ha", "m2", 1e4},
    {"in2 in²", "m2", (kInch * kInch)},
    {"ft2 ft² sqft", "m2", (kFoot * kFoot)},
    {"mm3 mm³", "m3", 1e-9},
    {"cm3 cm³", "m3", 1e-6},
    {"l L", "m3", 1e-3},
    {"m3 m³", "m3", 1},
    {"ft3 ft³", "m3", (kFoot * kFoot * kFoot)},
    {"yd3 yd³", "m3", (kYard * kYard * kYard)},
    {"g", "kg", 1e-3},
    {"kg", "kg", 1},
    {"t", "kg", 1e3},
    {"lb", "kg", kPound},
    {"s", "s", 1},
    {"min", "s", 60},
    {"h", "s", 3600},
    {"rad", "rad", 1},
    {"deg °", "rad", std::numbers::pi / 180},
    {"K", "K", 1},
    {"degC °C", "K", 1, 273.15},
    {"degF °F", "K", 5.0 / 9, 459.67 * 5 / 9},
    {"N", "N", 1},
    {"kN", "N", 1e3},
    {"Pa", "Pa", 1},
    {"kPa", "Pa", 1e3},
    {"MPa", "Pa", 1e6},
    {"bar", "Pa", 1e5},
    {"W", "W", 1},
    {"kW", "W", 1e3},
    {"V", "V", 1},
    {"A", "A", 1},
    {"m3/s", "m3/s", 1},
    {"m3/h", "m3/s", 1.0 / 3600},
    {"l/s L/s", "m3/s", 1e-3},
});

const std::map<std::string_view, UserUnit>& units_by_symbol() {
  static const auto kBySymbol = [] {
    std::map<std::string_view, UserUnit> all;
    for (const TypedUnit& unit : kUnits) {
      for (const std::string_view symbol : split(unit.spellings, ' ')) all[symbol] = {unit.si, unit.scale, unit.offset};
    }
    return all;
  }();
  return kBySymbol;
}

}  // namespace

std::optional<UserUnit> find_unit(std::string_view symbol) {
  const auto found = units_by_symbol().find(symbol);
  return found != units_by_symbol().end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Quantity> parse_quantity(std::string_view text) {
  text = trim(text);
  if (const std::optional<double> plain = parse_real(text)) return Quantity{.value = round_stored(*plain)};
  for (const auto& [symbol, unit] : units_by_symbol()) {
    if (!text.ends_with(symbol)) continue;
    if (const std::optional<double> number = parse_real(trim(text.substr(0, text.size() - symbol.size())))) {
      return Quantity{.value = round_stored(unit.to_si(*number)), .unit = unit.si};
    }
  }
  return std::nullopt;
}

}  // namespace bimq
