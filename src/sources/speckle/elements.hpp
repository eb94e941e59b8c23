#pragma once

#include "sources/speckle/revit_types.hpp"

namespace bimq::speckle {

// Reads the objects of Revit's connectors, in versions 2 and 3, and by the same rules those of other tools.
class Elements {
 public:
  explicit Elements(Reading& reading) : reading_(reading), types_(reading) {}

  Draft::Handle read(const Node& object, const Identity& identity);
  // The same storey for each copy of a level. `id` is its application id, if it has one.
  Draft::Handle read_level(const Node& object, std::string_view id);
  void read_project(const Node& object);
  RevitTypes& types() { return types_; }

 private:
  void read_fields(Draft::Handle element, const Node& object, std::span<const Property> parameters);
  std::vector<Property> read_parameters(Draft::Handle element, const Node& parameters, const Node& properties);
  void read_other_properties(Draft::Handle element, const Node& properties);
  void read_place(Draft::Handle element, const Node& object, const Node& properties);

  Reading& reading_;
  RevitTypes types_;
};

}  // namespace bimq::speckle
