#pragma once

#include "geometry/measures.hpp"
#include "geometry/space.hpp"

namespace bimq::geometry {

// Empty if there is no shape.
inline Box measured_box(const Measures& measures) {
  if (!measures.box) return {};
  const auto [x, y, z, high_x, high_y, high_z] = *measures.box;
  return {{x, y, z}, {high_x, high_y, high_z}};
}

}  // namespace bimq::geometry
