#pragma once

#include <span>

#include "geometry/polygons.hpp"

namespace bimq::geometry {

// No two points of the boxes are nearer.
double gap_between(const Box& a, const Box& b);

// Between the closest points of two closed surfaces: 0 if they touch, cross, or one is within the other. Infinite if
// either is empty.
double gap_between(std::span<const Polygon> a, std::span<const Polygon> b);

}  // namespace bimq::geometry
