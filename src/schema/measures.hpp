#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "schema/schema.hpp"

namespace bimq::schema {

// What a measure type measures.
struct Dimension {
  std::string unit_type;    // As IfcUnitEnum and IfcDerivedUnitEnum name it: "LENGTHUNIT".
  std::string_view symbol;  // Of the SI unit.
};

// Nothing for a type that takes no unit, such as IfcLabel or IfcRatioMeasure.
std::optional<Dimension> dimension_of(const Schema& schema, std::string_view type_name);

// Empty for a unit type that is not known.
std::string_view si_symbol(std::string_view unit_type);

}  // namespace bimq::schema
