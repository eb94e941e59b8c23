#include "sources/revit/measures.hpp"

namespace bimq::revit {

const Measures::Conversion& Measures::conversion_of(std::string_view unit) {
  if (const auto known = conversions_.find(unit); known != conversions_.end()) return known->second;
  const std::optional<Unit> found = unit_named(unit);
  const ValueType& type = found ? draft_.value_type(found->ifc_type) : draft_.value_type("IfcReal", unit_label(unit));
  return conversions_.emplace(draft_.text(unit), Conversion{found, &type}).first->second;
}

Value Measures::in_si(double number, std::string_view unit, Flaws& flaws) {
  const auto& [conversion, type] = conversion_of(unit);
  if (!conversion) flaws.add(Flaw::kUnknownUnit);
  return Value::of_real(conversion.value_or(Unit()).to_si(number), *type);
}

std::string_view settle_built_in(std::string_view built_in, std::string_view name, Value& value) {
  // Revit's way to say that a room is not enclosed, or that volumes were not computed.
  if (value.number() == 0 && (built_in == "ROOM_AREA" || built_in == "ROOM_VOLUME")) value = Value::none(value.type());
  // Queries know these by their English names, and Revit gives them in its user's language.
  if (built_in == "ROOM_AREA" || built_in == "HOST_AREA_COMPUTED") return "Area";
  if (built_in == "ROOM_VOLUME" || built_in == "HOST_VOLUME_COMPUTED") return "Volume";
  return name;
}

}  // namespace bimq::revit
