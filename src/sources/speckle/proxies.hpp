#pragma once

#include "sources/speckle/elements.hpp"
#include "sources/speckle/ifc_elements.hpp"

namespace bimq::speckle {

// Version 3's lists on a root, which say by application id what is on each level, in each group and in each definition.
class Proxies {
 public:
  Proxies(Store& store, Reading& reading, Elements& elements, IfcElements& ifc_elements)
      : store_(store), reading_(reading), elements_(elements), ifc_elements_(ifc_elements) {}

  // Those of this object, if it has any.
  void read(const Node& object);
  // True for part of a definition. That is listed among the elements, but only its instances are in the building.
  bool note_part(const Node& object);

 private:
  Node follow(const Node& node);
  void read_definition(const Node& proxy);
  void read_level(const Node& proxy);
  void read_group(const Node& proxy, std::string_view ifc_class);
  void add_members(Draft::Handle level_or_group, const Node& proxy);

  Store& store_;
  Reading& reading_;
  Elements& elements_;
  IfcElements& ifc_elements_;
};

}  // namespace bimq::speckle
