#pragma once

#include <array>

#include "geometry/mesh.hpp"

namespace bimq::geometry {

struct OrientedBox {
  struct Side {
    Vec3 direction{0};
    double size = 0;
  };

  Vec3 centre{0};
  std::array<Side, 3> sides;  // Length, width and height: the height is the most upright, the length the longer other.
};

// The box with a level base of least area. The mesh must have a point.
OrientedBox upright_box(const Mesh& mesh);

// The same, or one that lies on the mesh's largest face if that is clearly smaller: for a rafter or a pitched roof.
OrientedBox oriented_box(const Mesh& mesh);

// The area of the mesh's shadow, cast along a unit vector.
double shadow_area(Mesh mesh, const Vec3& direction);

// Of the faces that are within a few degrees of vertical.
double upright_area(const Mesh& mesh);

}  // namespace bimq::geometry
