#include <array>
#include <numbers>
#include <string>
#include <unordered_map>

#include "base/imperial.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "sources/revit/vocabulary.hpp"

namespace bimq::revit {
namespace {

constexpr double kRValue = kFoot * kFoot * 5 / 9 / kBtuPerHour;

struct Spelt {
  std::string_view symbols;  // Exactly so: mW is not MW.
  std::string_view names;    // In any letter case and spacing.
  Unit unit;
};

constexpr auto kUnits = std::to_array<Spelt>({
    {"mm", "millimeters, millimetre", {"IfcLengthMeasure", 1e-3}},
    {"cm", "centimeters, centimetre", {"IfcLengthMeasure", 1e-2}},
    {"dm", "decimeters, decimetre", {"IfcLengthMeasure", 0.1}},
    {"m", "meters, metre, metersCentimeters, meters and centimeters", {"IfcLengthMeasure"}},
    {"km", "kilometers", {"IfcLengthMeasure", 1e3}},
    {"in", "inches, inch, fractionalInches", {"IfcLengthMeasure", kInch}},
    {"ft", "feet, foot, feetFractionalInches, feet and fractional inches", {"IfcLengthMeasure", kFoot}},
    {"", "usSurveyFeet", {"IfcLengthMeasure", 1200.0 / 3937}},
    {"yd", "yards", {"IfcLengthMeasure", 3 * kFoot}},
    {"mi", "miles", {"IfcLengthMeasure", 5280 * kFoot}},
    {"mm2 mm²", "squareMillimeters, millisquare metre, square millimetre", {"IfcAreaMeasure", 1e-6}},
    {"cm2 cm²", "squareCentimeters", {"IfcAreaMeasure", 1e-4}},
    {"m2 m²", "squareMeters, square metre", {"IfcAreaMeasure"}},
    {"ha", "hectares", {"IfcAreaMeasure", 1e4}},
    {"in2 in²", "squareInches, square inch", {"IfcAreaMeasure", (kInch * kInch)}},
    {"ft2 ft² SF", "squareFeet, square foot", {"IfcAreaMeasure", (kFoot * kFoot)}},
    {"", "acres", {"IfcAreaMeasure", (43'560 * kFoot * kFoot)}},
    {"mm3 mm³", "cubicMillimeters, millicubic metre, cubic millimetre", {"IfcVolumeMeasure", 1e-9}},
    {"cm3 cm³", "cubicCentimeters", {"IfcVolumeMeasure", 1e-6}},
    {"L", "liters", {"IfcVolumeMeasure", 1e-3}},
    {"m3 m³", "cubicMeters, cubic metre", {"IfcVolumeMeasure"}},
    {"in3 in³", "cubicInches, cubic inch", {"IfcVolumeMeasure", (kInch * kInch * kInch)}},
    {"ft3 ft³ CF", "cubicFeet, cubic foot", {"IfcVolumeMeasure", (kFoot * kFoot * kFoot)}},
    {"yd3 yd³ CY", "cubicYards", {"IfcVolumeMeasure", (27 * kFoot * kFoot * kFoot)}},
    {"rad", "radians", {"IfcPlaneAngleMeasure"}},
    {"° deg", "degrees, degreesMinutes, slopeDegrees", {"IfcPlaneAngleMeasure", std::numbers::pi / 180}},
    {"%", "percentage", {"IfcRatioMeasure", 0.01}},
    {"", "general, fixed", {"IfcReal"}},
    {"kg", "kilograms, kilogram", {"IfcMassMeasure"}},
    {"g", "gram", {"IfcMassMeasure", 1e-3}},
    {"t", "tonnes", {"IfcMassMeasure", 1e3}},
    {"lbm", "poundsMass", {"IfcMassMeasure", kPound}},
    {"kg/m3 kg/m³", "kilogramsPerCubicMeter", {"IfcMassDensityMeasure"}},
    {"lb/ft³", "poundsMassPerCubicFoot", {"IfcMassDensityMeasure", kPound / (kFoot * kFoot * kFoot)}},
    {"s", "seconds, second", {"IfcTimeMeasure"}},
    {"K", "kelvin", {"IfcThermodynamicTemperatureMeasure"}},
    {"°C", "celsius", {"IfcThermodynamicTemperatureMeasure", 1, 273.15}},
    {"°F", "fahrenheit", {"IfcThermodynamicTemperatureMeasure", 5.0 / 9, 459.67 * 5 / 9}},
    {"N", "newtons", {"IfcForceMeasure"}},
    {"kN", "kilonewtons", {"IfcForceMeasure", 1e3}},
    {"Pa", "pascals", {"IfcPressureMeasure"}},
    {"kPa kN/m²", "kilopascals, kilonewtonsPerSquareMeter", {"IfcPressureMeasure", 1e3}},
    {"MPa", "megapascals, newtonsPerSquareMillimeter", {"IfcPressureMeasure", 1e6}},
    {"W", "watts", {"IfcPowerMeasure"}},
    {"kW", "kilowatts", {"IfcPowerMeasure", 1e3}},
    {"Btu/h", "britishThermalUnitsPerHour", {"IfcPowerMeasure", kBtuPerHour}},
    {"V", "volts", {"IfcElectricVoltageMeasure"}},
    {"A", "amperes", {"IfcElectricCurrentMeasure"}},
    {"Hz", "hertz", {"IfcFrequencyMeasure"}},
    {"lx", "lux", {"IfcIlluminanceMeasure"}},
    {"lm", "lumens", {"IfcLuminousFluxMeasure"}},
    {"m/s", "metersPerSecond", {"IfcLinearVelocityMeasure"}},
    {"m3/s m³/s", "cubicMetersPerSecond", {"IfcVolumetricFlowRateMeasure"}},
    {"m³/h", "cubicMetersPerHour", {"IfcVolumetricFlowRateMeasure", 1.0 / 3600}},
    {"L/s", "litersPerSecond", {"IfcVolumetricFlowRateMeasure", 1e-3}},
    {"CFM", "cubicFeetPerMinute", {"IfcVolumetricFlowRateMeasure", (kFoot * kFoot * kFoot / 60)}},
    {"W/(m²·K)", "wattsPerSquareMeterKelvin", {"IfcThermalTransmittanceMeasure"}},
    {"", "britishThermalUnitsPerHourSquareFootDegreeFahrenheit", {"IfcThermalTransmittanceMeasure", 1 / kRValue}},
    {"(m²·K)/W", "squareMeterKelvinsPerWatt", {"IfcThermalResistanceMeasure"}},
    {"", "hourSquareFootDegreesFahrenheitPerBritishThermalUnit", {"IfcThermalResistanceMeasure", kRValue}},
    {"W/(m·K)", "wattsPerMeterKelvin", {"IfcThermalConductivityMeasure"}},
});

using Units = std::unordered_map<std::string, Unit>;

Units units_by_spelling() {
  Units units;
  for (const Spelt& spelt : kUnits) {
    for (const std::string_view symbol : split(spelt.symbols, ' ')) units.emplace(symbol, spelt.unit);
    // A space keeps the names apart from the symbols.
    for (const std::string_view name : split(spelt.names, ',')) units.emplace(' ' + name_key(name), spelt.unit);
  }
  return units;
}

}  // namespace

double Unit::to_si(double value) const { return round_stored((value * scale) + offset); }

std::string_view unit_label(std::string_view spelling) {
  constexpr std::string_view kForge = "autodesk.unit.unit:";
  return spelling.starts_with(kForge) ? spelling.substr(0, spelling.find('-')).substr(kForge.size()) : spelling;
}

std::optional<Unit> unit_named(std::string_view spelling) {
  static const Units kBySpelling = units_by_spelling();
  spelling = unit_label(spelling);
  auto found = kBySpelling.find(std::string(spelling));
  if (found == kBySpelling.end()) found = kBySpelling.find(' ' + name_key(spelling));
  return found != kBySpelling.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace bimq::revit
