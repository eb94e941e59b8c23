#pragma once

#include "sources/gbxml/ids.hpp"
#include "sources/gbxml/shapes.hpp"

namespace bimq::gbxml {

// Storeys, spaces and zones.
class Spaces {
 public:
  struct Storey {
    Draft::Handle element = kNoElement;
    double elevation = 0;
  };
  struct Space {
    Draft::Handle element = kNoElement;
    Draft::Handle building = kNoElement;
    std::string_view storey_id;
    std::string_view zone_id;
    std::span<const Polygon> shell;
    Polygon floor;
    const Storey* storey = nullptr;  // After link().
    std::vector<Side> sides;         // Gathered if it has no shell.
  };

  Spaces(Draft& draft, FieldReader& fields) : draft_(draft), fields_(fields), polygons_(draft, fields.units) {}

  void add_storey(const Node& node, Draft::Handle building);
  void add_space(const Node& node, Draft::Handle building);
  void add_zone(const Node& node);

  // In this order, once the file is read.
  void link();
  Space* find(std::string_view id);
  void give_shapes();

 private:
  Draft& draft_;
  FieldReader& fields_;
  PolygonReader polygons_;
  std::deque<Space> spaces_;
  Ids<size_t> space_ids_;
  Ids<Storey> storeys_;
  Ids<Draft::Handle> zones_;
};

}  // namespace bimq::gbxml
