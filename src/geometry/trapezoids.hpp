#pragma once

#include <span>
#include <vector>

#include "geometry/space.hpp"

namespace bimq::geometry {

// An edge of an outline, in a chart of its surface and in space.
struct Chord {
  Vec2 from;
  Vec2 to;
  Vec3 start;
  Vec3 end;

  [[nodiscard]] double share_at(double x) const { return glm::clamp((x - from.x) / (to.x - from.x), 0.0, 1.0); }
  [[nodiscard]] double y_at(double x) const { return glm::mix(from.y, to.y, share_at(x)); }
  // On the edge itself, so that neighbouring faces leave no gap.
  [[nodiscard]] Vec3 point_at(double x) const { return glm::mix(start, end, share_at(x)); }
};

struct Trapezoid {
  double left = 0;
  double right = 0;
  const Chord* floor = nullptr;
  const Chord* ceiling = nullptr;
};

// Cuts what the chords enclose into convex pieces with upright sides. Unlike ear clipping this needs no order or
// nesting of loops, and cannot fail on ones that touch.
//
//     +---+-----+---+
//     |   |_____|   |      an outline with a hole gives four
//     |   |_____|   |
//     +---+-----+---+
//
// With `cuts`, every piece also ends at each of those and at each corner.
std::vector<Trapezoid> trapezoids(std::span<const Chord> chords, const std::vector<double>* cuts = nullptr);

}  // namespace bimq::geometry
