#pragma once

#include <optional>

#include "geometry/oriented_box.hpp"
#include "geometry/outline.hpp"
#include "policy/view.hpp"

// The figures of one element that take its mesh. Each is worked out once, and is not rounded.
namespace bimq {

struct Sizes {
  std::optional<geometry::OrientedBox> box;
  std::optional<double> length;
  std::optional<double> width;
  std::optional<double> height;
  std::optional<double> side_area;  // Of a wall.
  std::optional<double> gross_side_area;
  std::optional<double> upright_area;   // Of a room.
  bool bent = false;                    // A wall that is curved or turns a corner.
  std::optional<geometry::Vec3> sheet;  // The normal, as long as the area, of a shape that is just one polygon.
};

const Sizes& sizes_of(const View& view, ElementId element);

// Without the holes of its openings, or with. Empty if that cannot be known.
const geometry::Outline& gross_footprint(const View& view, ElementId element);
const geometry::Outline& net_footprint(const View& view, ElementId element);

// A door or a window, seen from the front.
struct Pane {
  geometry::Vec3 centre{0};
  geometry::Vec3 normal{0};
  double area = 0;  // Of the opening that it alone fills, else of its own shape.
  ElementId wall = kNoElement;
};

const std::optional<Pane>& pane_of(const View& view, ElementId filler);

bool is_room(const Element& element);
bool is_wall(const Element& element);
bool is_filler(const Element& element);
// A beam, pipe or the like, whose length is along it however it lies.
bool is_linear(const Element& element);

}  // namespace bimq
