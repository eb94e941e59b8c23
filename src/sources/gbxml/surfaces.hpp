#pragma once

#include "sources/gbxml/constructions.hpp"
#include "sources/gbxml/spaces.hpp"

namespace bimq::gbxml {

// Surfaces and their openings.
class Surfaces {
 public:
  Surfaces(Draft& draft, FieldReader& fields, Constructions& constructions)
      : draft_(draft), fields_(fields), constructions_(constructions), polygons_(draft, fields.units) {}

  void add(const Node& node, Draft::Handle campus);
  // Makes them the boundaries of their spaces, and puts them on those spaces' storeys.
  void link(Spaces& spaces);

 private:
  struct Neighbour {
    std::string_view id;
    Place place;
  };
  struct Surface {
    Draft::Handle element = kNoElement;
    Draft::Handle end = kNoElement;  // Its openings and what fills them have the handles between the two.
    Draft::Handle campus = kNoElement;
    const Kind* kind = nullptr;
    Polygon outline;
    std::array<Neighbour, 2> neighbours;
    size_t neighbour_count = 0;
  };

  Draft::Handle add_element(const Node& node, const Kind& kind, const Sheet& sheet);
  void add_opening(const Node& node, Polygon outline, Draft::Handle host);
  void set_shape(Draft::Handle element, const Sheet& sheet);
  void bound(const Surface& surface, const Spaces::Space& space, Place place);
  void place(const Surface& surface, std::span<Spaces::Space* const> spaces);

  Draft& draft_;
  FieldReader& fields_;
  Constructions& constructions_;
  PolygonReader polygons_;
  std::deque<Surface> surfaces_;
};

}  // namespace bimq::gbxml
