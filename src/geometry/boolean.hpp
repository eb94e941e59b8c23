#pragma once

#include <span>

#include "geometry/solid.hpp"

namespace bimq::geometry {

enum class Operation : uint8_t { kDifference, kUnion, kIntersection };

// Applies each of the others in turn. They may overlap each other, and lie flush with the first.
//
// Each face is split where the other solid's faces cross it, and a piece is kept or not by probing a few micrometres to
// its sides. That needs no shared corners, so it takes real exports as they are. The result is checked for gaps, and
// tried again with another probing distance; Unbuildable is thrown rather than a wrong solid returned.
Solid combine(const Solid& first, Operation operation, std::span<const Solid> others);

// What is on the side of a plane away from `normal`, as far as it matters within `reach`.
Solid half_space(const Vec3& point, const Vec3& normal, const Box& reach);

}  // namespace bimq::geometry
