#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/space.hpp"

namespace bimq::geometry {

// Flat faces of any outline, with holes. Seen from outside an outer loop runs anticlockwise and a hole clockwise, so
// that areas and volumes need no triangles.
struct Mesh {
  struct Loop {
    uint32_t begin = 0;  // Among the corners.
    uint32_t end = 0;
    bool starts_face = true;  // Otherwise it belongs to the face of the loop before.
  };

  std::vector<Vec3> points;
  std::vector<uint32_t> corners;
  std::vector<Loop> loops;

  // Throws Unbuildable for a point that is out of all range, or one too many.
  uint32_t add_point(const Vec3& point);
  // Makes a loop of the corners added since the last.
  void end_loop(bool starts_face = true);
  void add_polygon(std::span<const Vec3> polygon);
  // Turns the smaller loops of the last face against its largest, as holes.
  void orient_holes();
  void append(const Mesh& other);
  void transform(const Transform& transform);
  void reverse(const Loop& loop);
  void reverse();

  [[nodiscard]] std::span<const uint32_t> corners_of(const Loop& loop) const {
    return std::span(corners).subspan(loop.begin, loop.end - loop.begin);
  }
  // The normal, as long as the area.
  [[nodiscard]] Vec3 area_vector(const Loop& loop) const;
  [[nodiscard]] Vec3 area_vector(std::span<const Loop> face) const;
  // Signed: of the cone from `apex` to the loop.
  [[nodiscard]] double cone_volume(const Loop& loop, const Vec3& apex) const;

  [[nodiscard]] Box box() const;
  [[nodiscard]] double area() const;
  [[nodiscard]] double volume() const;
  // Whether the faces leave no gap that could change the volume by that share, whether or not their corners meet.
  [[nodiscard]] bool encloses_space(double tolerance = 0.002) const;

  // Calls visit(loops) for each face.
  template <typename Visit>
  void for_each_face(Visit visit) const {
    for (size_t begin = 0, end = 1; begin < loops.size(); begin = end++) {
      while (end < loops.size() && !loops[end].starts_face) ++end;
      visit(std::span(loops).subspan(begin, end - begin));
    }
  }
};

}  // namespace bimq::geometry
