#pragma once

#include <boost/container/small_vector.hpp>
#include <vector>

#include "geometry/mesh.hpp"

namespace bimq::geometry {

// Flat and convex.
struct Polygon {
  boost::container::small_vector<Vec3, 6> points;
  Vec3 normal{0};
  Box box;

  [[nodiscard]] double height_of(const Vec3& point) const { return glm::dot(normal, point - points[0]); }
  void find_box();
  void reverse();
};

// A mesh's faces as convex pieces. Their corners need not meet.
std::vector<Polygon> convex_pieces(const Mesh& mesh);

Mesh to_mesh(std::span<const Polygon> polygons);

// Whether a point is within a closed surface, by the faces that a ray along `axis` (0, 1 or 2) goes through. The answer
// is arbitrary if the ray grazes an edge, so try a point with no round coordinates.
bool encloses(std::span<const Polygon> surface, const Vec3& point, int axis = 2);

}  // namespace bimq::geometry
