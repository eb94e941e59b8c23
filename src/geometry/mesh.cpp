#include "geometry/mesh.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "geometry/measures.hpp"

namespace bimq::geometry {

uint32_t Mesh::add_point(const Vec3& point) {
  constexpr double kFarthest = 1e10;
  if (!(std::abs(point.x) + std::abs(point.y) + std::abs(point.z) < kFarthest))
    throw Unbuildable{"a coordinate is out of range"};
  if (points.size() == limits::kShapePoints) throw Unbuildable{"more points than the limit"};
  points.push_back(point);
  return static_cast<uint32_t>(points.size() - 1);
}

void Mesh::end_loop(bool starts_face) {
  const uint32_t begin = loops.empty() ? 0 : loops.back().end;
  if (corners.size() > 8 * limits::kShapePoints) throw Unbuildable{"more faces than the limit"};
  if (corners.size() < begin + 3) {
    corners.resize(begin);
  } else {
    loops.push_back(
        {.begin = begin, .end = static_cast<uint32_t>(corners.size()), .starts_face = starts_face || loops.empty()});
  }
}

void Mesh::add_polygon(std::span<const Vec3> polygon) {
  for (const Vec3& point : polygon) corners.push_back(add_point(point));
  end_loop();
}

void Mesh::orient_holes() {
  size_t first = loops.size();
  while (first > 0) {
    if (loops[--first].starts_face) break;
  }
  const std::span<const Loop> face = std::span(loops).subspan(first);
  if (face.size() < 2) return;
  const Loop& outer =
      *std::ranges::max_element(face, {}, [&](const Loop& loop) { return glm::length(area_vector(loop)); });
  const Vec3 normal = area_vector(outer);
  for (const Loop& loop : face) {
    if (&loop != &outer && glm::dot(area_vector(loop), normal) > 0) reverse(loop);
  }
}

void Mesh::append(const Mesh& other) {
  if (points.size() + other.points.size() > limits::kShapePoints) throw Unbuildable{"more points than the limit"};
  const auto first_point = static_cast<uint32_t>(points.size());
  const auto first_corner = static_cast<uint32_t>(corners.size());
  points.insert(points.end(), other.points.begin(), other.points.end());
  for (const uint32_t corner : other.corners) corners.push_back(corner + first_point);
  for (const Loop& loop : other.loops)
    loops.push_back({loop.begin + first_corner, loop.end + first_corner, loop.starts_face});
}

void Mesh::transform(const Transform& transform) {
  for (Vec3& point : points) point = transform(point);
  if (transform.volume_factor() < 0) reverse();
}

// The first corner stays first, so that a loop that is not quite flat keeps its volume.
void Mesh::reverse(const Loop& loop) { std::reverse(corners.begin() + loop.begin + 1, corners.begin() + loop.end); }

void Mesh::reverse() {
  for (const Loop& loop : loops) reverse(loop);
}

Vec3 Mesh::area_vector(const Loop& loop) const {
  const Vec3& first = points[corners[loop.begin]];
  Vec3 twice(0);
  for (uint32_t at = loop.begin + 2; at < loop.end; ++at)
    twice += glm::cross(points[corners[at - 1]] - first, points[corners[at]] - first);
  return twice / 2.0;
}

Vec3 Mesh::area_vector(std::span<const Loop> face) const {
  Vec3 sum(0);
  for (const Loop& loop : face) sum += area_vector(loop);
  return sum;
}

double Mesh::cone_volume(const Loop& loop, const Vec3& apex) const {
  return glm::dot(area_vector(loop), points[corners[loop.begin]] - apex) / 3;
}

Box Mesh::box() const {
  Box box;
  for (const Vec3& point : points) box.add(point);
  return box;
}

double Mesh::area() const {
  double sum = 0;
  for_each_face([&](std::span<const Loop> face) { sum += glm::length(area_vector(face)); });
  return sum;
}

double Mesh::volume() const {
  const Vec3 apex = box().centre();
  double sum = 0;
  for (const Loop& loop : loops) sum += cone_volume(loop, apex);
  return sum;
}

// By the divergence theorem a closed surface gives one volume along x, y and z, wherever it is measured from. A gap
// shows as a difference, which also bounds the error that it causes.
bool Mesh::encloses_space(double tolerance) const {
  const Box bounds = box();
  const Vec3 centre = bounds.centre();
  Vec3 gap(0);
  Vec3 volumes(0);
  for (const Loop& loop : loops) {
    const Vec3 first = points[corners[loop.begin]] - centre;
    for (uint32_t at = loop.begin + 2; at < loop.end; ++at) {
      const Vec3 b = points[corners[at - 1]] - centre;
      const Vec3 c = points[corners[at]] - centre;
      const Vec3 area = glm::cross(b - first, c - first) / 2.0;
      gap += area;
      volumes += area * (first + b + c) / 3.0;
    }
  }
  const double volume = std::abs(volumes.x + volumes.y + volumes.z) / 3;
  const double spread = std::abs(volumes.x - volumes.y) + std::abs(volumes.y - volumes.z);
  return volume > 0 && spread + glm::dot(glm::abs(gap), bounds.high - bounds.low) <= tolerance * volume;
}

}  // namespace bimq::geometry
