#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "sources/speckle/values.hpp"

namespace bimq::speckle {

// What elements are made of. A render material is only a colour, and is not read.
class Materials {
 public:
  using Parts = std::vector<MaterialPart>;

  Materials(Draft& draft, Loader& loader, Values& values) : draft_(draft), loader_(loader), values_(values) {}

  // Whether this entry of a Revit type's group "Structure" is a layer, and not a parameter.
  static bool is_layer(const Node& entry);
  // From that group.
  Parts layers(const Node& structure);
  // From the IFC importer's list "Materials".
  Parts listed(const Node& list);
  // From version 2's list, or version 3's object by name. They become a set and, unless the element's type has layers,
  // its materials, each with its share of the volume.
  void read_quantities(Draft::Handle element, const Node& quantities, bool has_layers);

 private:
  MaterialPart named(std::string_view name, std::string_view category, const Node& node);
  MaterialPart material_of(const Node& quantity);

  Draft& draft_;
  Loader& loader_;
  Values& values_;
  std::unordered_map<std::string, MaterialPart> by_reference_;
  std::unordered_map<const Name*, Place> first_mentions_;
};

}  // namespace bimq::speckle
