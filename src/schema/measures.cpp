#include "schema/measures.hpp"

namespace bimq::schema {
namespace {

// A unit type is mostly named as its measure is: IfcLengthMeasure takes the LENGTHUNIT.
constexpr auto kSymbols = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"LENGTH", "m"},
    {"AREA", "m2"},
    {"VOLUME", "m3"},
    {"MASS", "kg"},
    {"TIME", "s"},
    {"PLANEANGLE", "rad"},
    {"THERMODYNAMICTEMPERATURE", "K"},
    {"MONETARY", ""},
    {"ABSORBEDDOSE", "Gy"},
    {"ACCELERATION", "m/s2"},
    {"AMOUNTOFSUBSTANCE", "mol"},
    {"ANGULARVELOCITY", "rad/s"},
    {"AREADENSITY", "kg/m2"},
    {"CURVATURE", "rad/m"},
    {"DOSEEQUIVALENT", "Sv"},
    {"DYNAMICVISCOSITY", "Pa s"},
    {"ELECTRICCAPACITANCE", "F"},
    {"ELECTRICCHARGE", "C"},
    {"ELECTRICCONDUCTANCE", "S"},
    {"ELECTRICCURRENT", "A"},
    {"ELECTRICRESISTANCE", "ohm"},
    {"ELECTRICVOLTAGE", "V"},
    {"ENERGY", "J"},
    {"FORCE", "N"},
    {"FREQUENCY", "Hz"},
    {"HEATFLUXDENSITY", "W/m2"},
    {"HEATINGVALUE", "J/kg"},
    {"ILLUMINANCE", "lx"},
    {"INDUCTANCE", "H"},
    {"INTEGERCOUNTRATE", "1/s"},
    {"IONCONCENTRATION", "kg/m3"},
    {"ISOTHERMALMOISTURECAPACITY", "m3/kg"},
    {"KINEMATICVISCOSITY", "m2/s"},
    {"LINEARFORCE", "N/m"},
    {"LINEARMOMENT", "N m/m"},
    {"LINEARSTIFFNESS", "N/m"},
    {"LINEARVELOCITY", "m/s"},
    {"LUMINOUSFLUX", "lm"},
    {"LUMINOUSINTENSITY", "cd"},
    {"LUMINOUSINTENSITYDISTRIBUTION", "cd/lm"},
    {"MAGNETICFLUX", "Wb"},
    {"MAGNETICFLUXDENSITY", "T"},
    {"MASSDENSITY", "kg/m3"},
    {"MASSFLOWRATE", "kg/s"},
    {"MASSPERLENGTH", "kg/m"},
    {"MODULUSOFELASTICITY", "Pa"},
    {"MODULUSOFLINEARSUBGRADEREACTION", "N/m2"},
    {"MODULUSOFROTATIONALSUBGRADEREACTION", "N m/(m rad)"},
    {"MODULUSOFSUBGRADEREACTION", "N/m3"},
    {"MOISTUREDIFFUSIVITY", "m3/s"},
    {"MOLECULARWEIGHT", "kg/mol"},
    {"MOMENTOFINERTIA", "m4"},
    {"PLANARFORCE", "Pa"},
    {"POWER", "W"},
    {"PRESSURE", "Pa"},
    {"RADIOACTIVITY", "Bq"},
    {"ROTATIONALFREQUENCY", "1/s"},
    {"ROTATIONALMASS", "kg m2"},
    {"ROTATIONALSTIFFNESS", "N m/rad"},
    {"SECTIONAREAINTEGRAL", "m5"},
    {"SECTIONMODULUS", "m3"},
    {"SHEARMODULUS", "Pa"},
    {"SOLIDANGLE", "sr"},
    {"SOUNDPOWER", "W"},
    {"SOUNDPOWERLEVEL", "dB"},
    {"SOUNDPRESSURE", "Pa"},
    {"SOUNDPRESSURELEVEL", "dB"},
    {"SPECIFICHEATCAPACITY", "J/(kg K)"},
    {"TEMPERATUREGRADIENT", "K/m"},
    {"TEMPERATURERATEOFCHANGE", "K/s"},
    {"THERMALADMITTANCE", "W/(m2 K)"},
    {"THERMALCONDUCTANCE", "W/(m K)"},
    {"THERMALEXPANSIONCOEFFICIENT", "1/K"},
    {"THERMALRESISTANCE", "m2 K/W"},
    {"THERMALTRANSMITTANCE", "W/(m2 K)"},
    {"TORQUE", "N m"},
    {"VAPORPERMEABILITY", "kg/(s m Pa)"},
    {"VOLUMETRICFLOWRATE", "m3/s"},
    {"WARPINGCONSTANT", "m6"},
    {"WARPINGMOMENT", "N m2"},
});

const std::string_view* find_symbol(std::string_view stem) {
  for (const auto& [known, symbol] : kSymbols) {
    if (known == stem) return &symbol;
  }
  return nullptr;
}

}  // namespace

std::optional<Dimension> dimension_of(const Schema& schema, std::string_view type_name) {
  std::string stem;
  for (const char c : type_name) stem += to_upper(c);
  if (!stem.starts_with("IFC") || !stem.ends_with("MEASURE")) return std::nullopt;
  stem = stem.substr(3, stem.size() - std::string_view("IFCMEASURE").size());
  for (const std::string_view range : {"POSITIVE", "NONNEGATIVE"}) {
    if (stem.starts_with(range)) stem.erase(0, range.size());
  }
  if (stem == "THERMALCONDUCTIVITY") stem = "THERMALCONDUCTANCE";
  if (stem == "SECTIONALAREAINTEGRAL") stem = "SECTIONAREAINTEGRAL";
  // IFC2X3 had no separate measures for levels, and gave these two in decibels.
  if (schema.version() == Version::kIfc2x3 && (stem == "SOUNDPOWER" || stem == "SOUNDPRESSURE")) stem += "LEVEL";
  const std::string_view* symbol = find_symbol(stem);
  return symbol != nullptr ? std::optional(Dimension{.unit_type = stem + "UNIT", .symbol = *symbol}) : std::nullopt;
}

std::string_view si_symbol(std::string_view unit_type) {
  const std::string_view* symbol = find_symbol(unit_type.substr(0, unit_type.rfind("UNIT")));
  return symbol != nullptr ? *symbol : std::string_view();
}

}  // namespace bimq::schema
