#pragma once

#include <vector>

#include "geometry/polygons.hpp"

namespace bimq::geometry {

// A room's floor seen from above: where one can stand, and walk in a straight line.
class Walkable {
 public:
  explicit Walkable(const Mesh& room);

  [[nodiscard]] bool empty() const { return pieces_.empty(); }
  [[nodiscard]] double area() const { return area_; }
  // The centroid or, if that is off the floor, the middle of its largest part.
  [[nodiscard]] const Vec2& centre() const { return centre_; }
  // A shortest walk turns only at these.
  [[nodiscard]] const std::vector<Vec2>& corners() const { return corners_; }

  // Its edge counts as on it.
  [[nodiscard]] bool holds(const Vec2& point) const { return holds(point, point); }
  [[nodiscard]] bool holds(const Vec2& from, const Vec2& to) const;
  [[nodiscard]] Vec2 closest_to(const Vec2& point) const;

 private:
  std::vector<std::vector<Vec2>> pieces_;  // Convex and anticlockwise.
  std::vector<Vec2> corners_;
  Vec2 centre_{0};
  double area_ = 0;
};

inline double cross(const Vec2& a, const Vec2& b) { return (a.x * b.y) - (a.y * b.x); }

}  // namespace bimq::geometry
