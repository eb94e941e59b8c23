#pragma once

#include <vector>

#include "geometry/mesh.hpp"

// Shapes as seen from above.
namespace bimq::geometry {

using Polyline = std::vector<Vec2>;

struct Figure {
  std::vector<Polyline> rings;    // Closed. Anticlockwise, and clockwise around a hole.
  std::vector<Polyline> strands;  // What would not close, as where a surface is cut.

  [[nodiscard]] bool empty() const { return rings.empty() && strands.empty(); }
  [[nodiscard]] double area() const;
  [[nodiscard]] bool contains(const Vec2& point) const;
  // Flat, at a height of 0.
  [[nodiscard]] Box box() const;
};

// Where a level plane cuts a mesh, whose faces need not share their corners.
Figure level_section(const Mesh& mesh, double height);

struct Tread {
  double height = 0;
  Figure outline;
};

// The faces that one could stand on, with those in one plane merged.
std::vector<Tread> treads(const Mesh& mesh);

// The convex hull of a mesh's shadow.
Figure shadow_hull(const Mesh& mesh);

}  // namespace bimq::geometry
