#pragma once

#include <array>
#include <span>

#include "query/diff/change.hpp"

namespace bimq::diff {

// Figures of a shape that do not depend on how it is modelled or cut into faces.
struct Shape {
  geometry::Measures measures;
  std::array<double, 3> centroid{};  // Of its surface, in world coordinates.
  double spread = 0;                 // The surface's root-mean-square distance from that, which no move changes.
};

// By ElementId, and built for these elements only. Throws a Refusal if the policy withholds a figure of a Shape.
std::vector<Shape> read_shapes(const View& view, std::span<const ElementId> elements);

// Appends the figures that differ, all as moved or all as reshaped. `tolerance` is in metres.
void compare_shapes(const Shape& before, const Shape& after, double tolerance, Changes& out);

}  // namespace bimq::diff
