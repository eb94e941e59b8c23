#pragma once

#include <vector>

#include "geometry/space.hpp"

namespace bimq::geometry {

// Anticlockwise.
std::vector<Vec2> convex_hull(std::vector<Vec2> points);

}  // namespace bimq::geometry
