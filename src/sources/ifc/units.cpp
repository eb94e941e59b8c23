#include "sources/ifc/units.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "schema/measures.hpp"

namespace bimq::ifc {
namespace {

constexpr auto kPrefixes = std::to_array<std::pair<std::string_view, double>>({
    {"", 1},
    {"EXA", 1e18},
    {"PETA", 1e15},
    {"TERA", 1e12},
    {"GIGA", 1e9},
    {"MEGA", 1e6},
    {"KILO", 1e3},
    {"HECTO", 1e2},
    {"DECA", 1e1},
    {"DECI", 1e-1},
    {"CENTI", 1e-2},
    {"MILLI", 1e-3},
    {"MICRO", 1e-6},
    {"NANO", 1e-9},
    {"PICO", 1e-12},
    {"FEMTO", 1e-15},
    {"ATTO", 1e-18},
});

// Not std::pow, whose last bit differs between systems.
double power(double base, int exponent) {
  double result = 1;
  for (int done = 0; done < std::abs(exponent); ++done) result *= base;
  return exponent < 0 ? 1 / result : result;
}

class UnitReader {
 public:
  explicit UnitReader(EntityReader& reader) : reader_(reader) {}

  std::optional<Unit> read(std::optional<uint64_t> ref) {
    Entity entity;
    if (!ref || ++visited_ > kMostVisited || !reader_.load(*ref, entity)) return std::nullopt;
    Unit unit{.type = entity["UnitType"].enumeration(), .name = entity["Name"].string()};
    unit.symbol = schema::si_symbol(unit.type);
    bool known = true;
    if (entity.is("IfcSIUnit")) {
      known = read_si(entity, unit);
    } else if (entity.is_a("IfcConversionBasedUnit")) {
      known = read_conversion(entity, unit);
    } else if (entity.is("IfcDerivedUnit")) {
      known = read_derived(entity, unit);
    } else if (entity.is("IfcMonetaryUnit")) {
      unit.type = "MONETARYUNIT";
      unit.symbol = unit.name = entity["Currency"].string() + entity["Currency"].enumeration();
    } else {
      unit.symbol = unit.name;
      known = entity.is("IfcContextDependentUnit");
    }
    if (unit.symbol == "dB") unit.scale = 1;  // A level is a logarithm: no factor applies.
    return known && std::isnormal(unit.scale) ? std::optional(unit) : std::nullopt;
  }

 private:
  static constexpr int kMostVisited = 100;  // Ends a circle of conversions.
  static constexpr int kHighestExponent = 32;

  static bool read_si(const Entity& entity, Unit& unit) {
    const std::string prefix = entity["Prefix"].enumeration();
    const std::string name = entity["Name"].enumeration();
    const auto* found = std::ranges::find(kPrefixes, prefix, &std::pair<std::string_view, double>::first);
    if (found == kPrefixes.end() || name.empty()) return false;
    unit.scale = found->second;
    unit.name = fold_case(prefix + name);
    if (name == "SQUARE_METRE" || name == "CUBIC_METRE") {
      unit.scale = power(unit.scale, name == "SQUARE_METRE" ? 2 : 3);
      unit.name = fold_case(name.substr(0, name.find('_')) + " " + prefix + "metre");
    }
    if (name == "GRAM") unit.scale /= 1000;
    if (name == "DEGREE_CELSIUS") unit.offset = 273.15;
    return true;
  }

  bool read_conversion(const Entity& entity, Unit& unit) {
    Entity factor;
    if (!reader_.load(entity["ConversionFactor"], factor)) return false;
    const std::optional<Unit> base = read(factor["UnitComponent"].reference());
    std::optional<double> size = factor["ValueComponent"].real();
    if (!base || !size) return false;
    // The offset is in this unit: f = 1.8 k - 459.67. IFC4's example gave that factor upside down; IFC4X3's does not.
    const double offset = entity["ConversionOffset"].real().value_or(0);
    if (offset != 0 && size == 1.8) size = 1 / 1.8;
    unit.scale = *size * base->scale;
    unit.offset = base->offset - (offset * unit.scale);
    if (unit.symbol.empty()) unit.symbol = base->symbol;
    // IFC2X3 has no offset, so only the name tells.
    if (offset == 0 && unit.symbol == "K" && fold_case(unit.name).find("fahrenheit") != std::string::npos) {
      unit.scale = 1 / 1.8;
      unit.offset = 459.67 / 1.8;
    }
    return true;
  }

  bool read_derived(const Entity& entity, Unit& unit) {
    bool known = true;
    std::vector<std::string> symbols;
    std::vector<std::string> names;
    entity["Elements"].for_each([&](const Parameter& reference) {
      Entity element;
      std::optional<Unit> base;
      if (reader_.load(reference, element)) base = read(element["Unit"].reference());
      const double exponent = base ? element["Exponent"].real().value_or(1) : 0;
      known = known && base && std::abs(exponent) <= kHighestExponent;
      if (!base || !known) return;
      unit.scale *= power(base->scale, static_cast<int>(exponent));  // A degree here is a difference: no offset.
      const std::string raised = exponent == 1 ? "" : fmt::format("^{}", exponent);
      symbols.push_back(base->symbol + raised);
      names.push_back(base->name + raised);
    });
    if (unit.symbol.empty()) unit.symbol = join(symbols, " ");
    unit.name = join(names, " ");
    return known;
  }

  EntityReader& reader_;
  int visited_ = 0;
};

// The statements that list the units: each project's or, where no project names one, any that the file has.
std::vector<uint64_t> assignments_of(const Document& document, EntityReader& reader) {
  std::vector<uint64_t> refs;
  Entity project;
  for (const step::Listed* listed : document.listed("IfcProject")) {
    reader.load(*listed, project);
    if (const std::optional<uint64_t> ref = project["UnitsInContext"].reference()) refs.push_back(*ref);
  }
  if (!refs.empty()) return refs;
  for (const step::Listed* listed : document.listed("IfcUnitAssignment")) refs.push_back(listed->entry.id);
  return refs;
}

}  // namespace

std::optional<Unit> read_unit(EntityReader& reader, uint64_t ref) { return UnitReader(reader).read(ref); }

ProjectUnits::ProjectUnits(const Document& document) {
  EntityReader reader(document, document.index());
  Entity assignment;
  for (const uint64_t ref : assignments_of(document, reader)) {
    if (!reader.load(ref, assignment)) continue;
    assignment["Units"].for_each([&](const Parameter& reference) {
      const std::optional<Unit> unit = UnitReader(reader).read(reference.reference());
      if (!unit) {
        notes.push_back(fmt::format("The project's unit {} is missing or circular, and was left out.",
                                    step::as_utf8(reference.raw())));
      } else if (unit->type != "USERDEFINED") {
        const Unit& first = by_type.try_emplace(unit->type, *unit).first->second;
        if (round_stored(first.scale) == round_stored(unit->scale) && first.offset == unit->offset) return;
        notes.push_back(fmt::format("The file declares both {} and {} as its {}; the first is used.",
                                    in_quotes(first.name), in_quotes(unit->name), unit->type));
      }
    });
  }
  if (!by_type.contains("LENGTHUNIT")) {
    notes.emplace_back(by_type.empty() ? "The file declares no units: SI (m, m2, m3, kg) is assumed."
                                       : "The file declares no length unit: metres are assumed.");
  }
}

double ProjectUnits::metres_per_length_unit() const {
  const auto found = by_type.find("LENGTHUNIT");
  return found != by_type.end() ? found->second.scale : 1;
}

Datum ProjectUnits::describe() const {
  constexpr auto kShown = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"length", "LENGTHUNIT"},
      {"area", "AREAUNIT"},
      {"volume", "VOLUMEUNIT"},
      {"mass", "MASSUNIT"},
      {"angle", "PLANEANGLEUNIT"},
      {"temperature", "THERMODYNAMICTEMPERATUREUNIT"},
      {"currency", "MONETARYUNIT"},
  });
  Datum described = Datum::object();
  for (const auto& [label, type] : kShown) {
    if (const auto found = by_type.find(type); found != by_type.end()) described.set(label, found->second.name);
  }
  return described;
}

}  // namespace bimq::ifc
