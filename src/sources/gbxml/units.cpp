#include "sources/gbxml/units.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/imperial.hpp"
#include "base/text.hpp"

namespace bimq::gbxml {
namespace {

constexpr double kMile = 1609.344;
constexpr double kSquareFoot = kFoot * kFoot;
constexpr double kCubicFoot = kSquareFoot * kFoot;
constexpr double kGallon = 231 * kInch * kInch * kInch;
constexpr double kRankine = 5.0 / 9;

constexpr std::string_view kLengthMeasure = "IfcLengthMeasure";
constexpr std::string_view kAreaMeasure = "IfcAreaMeasure";
constexpr std::string_view kVolumeMeasure = "IfcVolumeMeasure";
constexpr std::string_view kTemperatureMeasure = "IfcThermodynamicTemperatureMeasure";
constexpr std::string_view kPowerMeasure = "IfcPowerMeasure";
constexpr std::string_view kFlowMeasure = "IfcVolumetricFlowRateMeasure";

constexpr Unit kDegrees{"Degrees", "IfcPlaneAngleMeasure", geometry::kPi / 180};

// Those that the schema allows in the elements that are read.
constexpr auto kUnits = std::to_array<Unit>({
    {"Meters", kLengthMeasure},
    {"Kilometers", kLengthMeasure, 1e3},
    {"Centimeters", kLengthMeasure, 1e-2},
    {"Millimeters", kLengthMeasure, 1e-3},
    {"Miles", kLengthMeasure, kMile},
    {"Yards", kLengthMeasure, kYard},
    {"Feet", kLengthMeasure, kFoot},
    {"Inches", kLengthMeasure, kInch},
    {"SquareMeters", kAreaMeasure},
    {"SquareKilometers", kAreaMeasure, 1e6},
    {"SquareCentimeters", kAreaMeasure, 1e-4},
    {"SquareMillimeters", kAreaMeasure, 1e-6},
    {"SquareMiles", kAreaMeasure, (kMile * kMile)},
    {"SquareYards", kAreaMeasure, (kYard * kYard)},
    {"SquareFeet", kAreaMeasure, kSquareFoot},
    {"SquareInches", kAreaMeasure, (kInch * kInch)},
    {"SquareMPerPerson", kAreaMeasure},
    {"SquareFtPerPerson", kAreaMeasure, kSquareFoot},
    {"CubicMeters", kVolumeMeasure},
    {"CubicKilometers", kVolumeMeasure, 1e9},
    {"CubicCentimeters", kVolumeMeasure, 1e-6},
    {"CubicMillimeters", kVolumeMeasure, 1e-9},
    {"CubicMiles", kVolumeMeasure, (kMile * kMile * kMile)},
    {"CubicYards", kVolumeMeasure, (kYard * kYard * kYard)},
    {"CubicFeet", kVolumeMeasure, kCubicFoot},
    {"CubicInches", kVolumeMeasure, (kInch * kInch * kInch)},
    {"K", kTemperatureMeasure},
    {"C", kTemperatureMeasure, 1, 273.15},
    {"F", kTemperatureMeasure, kRankine, 459.67 * kRankine},
    {"R", kTemperatureMeasure, kRankine},
    {"NumberOfPeople", "IfcCountMeasure"},
    {"Fraction", "IfcRatioMeasure"},
    {"Percent", "IfcRatioMeasure", 0.01},
    {"Watt", kPowerMeasure},
    {"Kilowatt", kPowerMeasure, 1e3},
    {"BtuPerHour", kPowerMeasure, kBtuPerHour},
    {"WattPerPerson", kPowerMeasure},
    {"BtuPerHourPerson", kPowerMeasure, kBtuPerHour},
    {"WattPerSquareMeter", "IfcHeatFluxDensityMeasure"},
    {"WattPerSquareFoot", "IfcHeatFluxDensityMeasure", 1 / kSquareFoot},
    {"WPerSquareMeterK", "IfcThermalTransmittanceMeasure"},
    {"BtuPerHourSquareFtF", "IfcThermalTransmittanceMeasure", kBtuPerHour / kSquareFoot / kRankine},
    {"SquareMeterKPerW", "IfcThermalResistanceMeasure"},
    {"HrSquareFtFPerBTU", "IfcThermalResistanceMeasure", (kSquareFoot * kRankine / kBtuPerHour)},
    {"WPerMeterK", "IfcThermalConductivityMeasure"},
    {"WPerCmC", "IfcThermalConductivityMeasure", 100},
    {"BtuPerHourFtF", "IfcThermalConductivityMeasure", kBtuPerHour / kFoot / kRankine},
    {"KgPerCubicM", "IfcMassDensityMeasure"},
    {"GramsPerCubicCm", "IfcMassDensityMeasure", 1e3},
    {"LbsPerCubicFt", "IfcMassDensityMeasure", kPound / kCubicFoot},
    {"LbsPerCubicIn", "IfcMassDensityMeasure", kPound / (kInch * kInch * kInch)},
    {"JPerKgK", "IfcSpecificHeatCapacityMeasure"},
    {"BTUPerLbF", "IfcSpecificHeatCapacityMeasure", kBtu / kPound / kRankine},
    {"LPerSec", kFlowMeasure, 1e-3},
    {"LPM", kFlowMeasure, 1e-3 / 60},
    {"CubicMPerHr", kFlowMeasure, 1.0 / 3600},
    {"CFM", kFlowMeasure, kCubicFoot / 60},
    {"GPM", kFlowMeasure, kGallon / 60},
    {"GPH", kFlowMeasure, kGallon / 3600},
    {"CubicMPerSecPerSquareM", "", 1, 0, "m3/(s m2)"},
    {"CubicMPerHourPerSquareM", "", 1.0 / 3600, 0, "m3/(s m2)"},
    {"LPerSecPerSquareM", "", 1e-3, 0, "m3/(s m2)"},
    {"CFMPerSquareFoot", "", kFoot / 60, 0, "m3/(s m2)"},
    {"Lux", "IfcIlluminanceMeasure"},
    {"Phot", "IfcIlluminanceMeasure", 1e4},
    {"Footcandles", "IfcIlluminanceMeasure", 1 / kSquareFoot},
    {"Pascals", "IfcPressureMeasure"},
    {"kPa", "IfcPressureMeasure", 1e3},
});

struct Declaration {
  std::string_view attribute;
  std::string_view measure;
  std::string_view what;
};

// In the order of Units::Kind.
constexpr auto kDeclarations = std::to_array<Declaration>({{"lengthUnit", kLengthMeasure, "length"},
                                                           {"areaUnit", kAreaMeasure, "area"},
                                                           {"volumeUnit", kVolumeMeasure, "volume"},
                                                           {"temperatureUnit", kTemperatureMeasure, "temperature"}});

const Unit& unit_of(std::string_view name, const Declaration& wanted, std::string_view file, uint64_t line) {
  const Unit* unit = find_unit(name);
  if (unit != nullptr && unit->measure == wanted.measure) return *unit;
  std::vector<std::string> known;
  for (const Unit& other : kUnits) {
    if (other.measure == wanted.measure && !other.name.ends_with("Person")) known.emplace_back(other.name);
  }
  throw Error(ErrorKind::kInput,
              fmt::format("{} is not one of gbXML's units of {}: {}", in_quotes(name), wanted.what, join(known)),
              place_of(file, line));
}

}  // namespace

const Unit* find_unit(std::string_view name) {
  const auto* found =
      std::ranges::find_if(kUnits, [&](const Unit& unit) { return equals_ignoring_case(unit.name, name); });
  return found != kUnits.end() ? found : nullptr;
}

Units::Units(const Node& root, std::string file) : file_(std::move(file)) {
  for (size_t kind = 0; kind < kDeclarations.size(); ++kind) {
    const std::string_view name = root.attribute(kDeclarations.at(kind).attribute);
    if (!name.empty()) defaults_.at(kind) = &unit_of(name, kDeclarations.at(kind), file_, root.line);
  }
}

const Unit& Units::required(Kind kind, const Node& user) const {
  if (defaults_.at(kind) != nullptr) return *defaults_.at(kind);
  throw Error(ErrorKind::kInput,
              fmt::format("this {} has no unit, and the gbXML element gives no {}", user.name,
                          kDeclarations.at(kind).attribute),
              place_of(file_, user.line));
}

const Unit* Units::default_for(const Node& value) const {
  const std::string_view name = value.name;
  if (name == "Width" || name == "Height" || name == "Length" || name == "Thickness" || name == "Level" ||
      name == "Elevation") {
    return &required(kLength, value);
  }
  if (name == "Azimuth" || name == "Tilt") return &kDegrees;
  if (name == "Area") return &required(kArea, value);
  if (name == "Volume") return &required(kVolume, value);
  const bool is_temperature =
      name == "DesignHeatT" || name == "DesignCoolT" || name == "Temperature" || name.ends_with("Temp");
  return is_temperature ? &required(kTemperature, value) : nullptr;
}

double Units::scale_of(const Node& geometry) const {
  const std::string_view own = geometry.attribute("unit");
  return (own.empty() ? required(kLength, geometry) : unit_of(own, kDeclarations[kLength], file_, geometry.line)).scale;
}

Datum Units::declared() const {
  Datum units = Datum::object();
  for (size_t kind = 0; kind < kDeclarations.size(); ++kind) {
    if (defaults_.at(kind) != nullptr) units.add(kDeclarations.at(kind).what, defaults_.at(kind)->name);
  }
  return units;
}

}  // namespace bimq::gbxml
