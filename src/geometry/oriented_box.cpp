#include "geometry/oriented_box.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/hull.hpp"
#include "geometry/outline.hpp"

namespace bimq::geometry {
namespace {

// The smallest rectangle about a hull has a side along one of its edges.
Vec2 best_direction(const std::vector<Vec2>& hull) {
  constexpr size_t kMostTries = 256;
  Vec2 best(1, 0);
  double least = kInfinity;
  for (size_t at = 0; at < hull.size(); at += 1 + (hull.size() / kMostTries)) {
    const Vec2 edge = hull[(at + 1) % hull.size()] - hull[at];
    if (glm::length(edge) < kSamePoint) continue;
    const Vec2 along = glm::normalize(edge);
    Box box;
    for (const Vec2& point : hull) box.add({glm::dot(point, along), (along.x * point.y) - (along.y * point.x), 0});
    const Vec3 size = box.high - box.low;
    // A triangle has several of one area: the margin favours the squarest.
    if (const double area = (size.x + 1e-4) * (size.y + 1e-4); area < least) {
      least = area;
      best = along;
    }
  }
  return best;
}

OrientedBox box_on(const Mesh& mesh, const Vec3& normal) {
  const Transform base = Transform::frame(mesh.points[0], normal, {1, 0, 0});
  const Transform to_base = base.inverse();
  std::vector<Vec2> flat;
  flat.reserve(mesh.points.size());
  for (const Vec3& point : mesh.points) flat.emplace_back(to_base(point));
  const Vec3 along = base.axes * Vec3(best_direction(convex_hull(std::move(flat))), 0);
  const Transform frame = Transform::frame(base.origin, normal, along);
  Box local;
  for (const Vec3& point : mesh.points) local.add((point - frame.origin) * frame.axes);

  OrientedBox box{.centre = frame(local.centre())};
  for (int axis = 0; axis < 3; ++axis) box.sides.at(axis) = {frame.axes[axis], local.high[axis] - local.low[axis]};
  const auto steepness = [](const OrientedBox::Side& side) { return std::abs(side.direction.z); };
  std::swap(*std::ranges::max_element(box.sides, {}, steepness), box.sides[2]);
  if (box.sides[0].size < box.sides[1].size) std::swap(box.sides[0], box.sides[1]);
  return box;
}

double volume_of(const OrientedBox& box) { return box.sides[0].size * box.sides[1].size * box.sides[2].size; }

}  // namespace

OrientedBox upright_box(const Mesh& mesh) { return box_on(mesh, {0, 0, 1}); }

OrientedBox oriented_box(const Mesh& mesh) {
  Vec3 largest(0);
  mesh.for_each_face([&](std::span<const Mesh::Loop> face) {
    if (const Vec3 area = mesh.area_vector(face); glm::dot(area, area) > glm::dot(largest, largest)) largest = area;
  });
  const OrientedBox upright = upright_box(mesh);
  if (std::abs(unit(largest).z) > 1 - 1e-9) return upright;
  const OrientedBox tilted = box_on(mesh, unit(largest));
  return volume_of(tilted) < 0.9 * volume_of(upright) ? tilted : upright;
}

double shadow_area(Mesh mesh, const Vec3& direction) {
  if (mesh.points.empty()) return 0;
  mesh.transform(Transform::frame(mesh.points[0], direction, {0, 0, 1}).inverse());
  return footprint(mesh).area();
}

double upright_area(const Mesh& mesh) {
  double sum = 0;
  mesh.for_each_face([&](std::span<const Mesh::Loop> face) {
    const Vec3 area = mesh.area_vector(face);
    if (std::abs(area.z) < 0.1 * glm::length(area)) sum += glm::length(area);
  });
  return sum;
}

}  // namespace bimq::geometry
