#pragma once

#include "geometry/solid.hpp"
#include "sources/gbxml/polygons.hpp"

// Bodies from polygons. Each may throw Unbuildable.
namespace bimq::gbxml {

// A surface or an opening: flat, and with no thickness.
struct Sheet {
  Polygon outline;
  std::span<const Polygon> holes;
};

// A surface as one side of a space.
struct Side {
  Polygon polygon;
  bool faces_in = false;
};

geometry::Body body_of(const Sheet& sheet);
geometry::Body body_of(std::span<const Polygon> shell);
geometry::Body body_of(std::span<const Side> sides);

}  // namespace bimq::gbxml
