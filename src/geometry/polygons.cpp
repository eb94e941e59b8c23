#include "geometry/polygons.hpp"

#include <algorithm>

#include "geometry/trapezoids.hpp"

namespace bimq::geometry {
namespace {

void add_piece(std::span<const Vec3> corners, std::vector<Polygon>& out) {
  Polygon polygon;
  for (size_t at = 0; at < corners.size(); ++at) {
    const Vec3 step = corners[at] - corners[(at + 1) % corners.size()];
    if (glm::dot(step, step) > 1e-20) polygon.points.push_back(corners[at]);
  }
  Vec3 area(0);
  for (size_t at = 2; at < polygon.points.size(); ++at) {
    area += glm::cross(polygon.points[at - 1] - polygon.points[0], polygon.points[at] - polygon.points[0]);
  }
  if (glm::length(area) < 1e-14) return;
  polygon.normal = unit(area);
  const auto is_off = [&](const Vec3& point) { return std::abs(polygon.height_of(point)) > kSamePoint; };
  if (polygon.points.size() > 3 && std::ranges::any_of(polygon.points, is_off)) {
    for (size_t at = 2; at < polygon.points.size(); ++at) {
      add_piece(std::array{polygon.points[0], polygon.points[at - 1], polygon.points[at]}, out);
    }
    return;
  }
  polygon.find_box();
  out.push_back(std::move(polygon));
}

bool is_convex(std::span<const Vec3> corners, const Vec3& normal) {
  for (size_t at = 0; at < corners.size(); ++at) {
    const Vec3& corner = corners[(at + 1) % corners.size()];
    const Vec3 in = corner - corners[at];
    const Vec3 out = corners[(at + 2) % corners.size()] - corner;
    const double turn = glm::dot(glm::cross(in, out), normal);
    // A repeated point or a spike can hide a dent.
    if (turn < -1e-12 || (turn < 1e-12 && glm::dot(in, out) <= 0 && corners.size() > 4)) return false;
  }
  return true;
}

void add_trapezoids(const Mesh& mesh, std::span<const Mesh::Loop> face, const Vec3& normal, std::vector<Polygon>& out) {
  std::vector<Chord> chords;
  for (const Mesh::Loop& loop : face) {
    const std::span<const uint32_t> corners = mesh.corners_of(loop);
    for (size_t at = 0; at < corners.size(); ++at) {
      chords.push_back({.start = mesh.points[corners[at]], .end = mesh.points[corners[(at + 1) % corners.size()]]});
    }
  }
  // Along the longest edge, which for a right-angled outline gives the fewest pieces.
  const Chord longest =
      *std::ranges::max_element(chords, {}, [](const Chord& chord) { return glm::distance(chord.start, chord.end); });
  const Vec3 x = across(normal, unit(longest.end - longest.start));
  const Vec3 y = glm::cross(normal, x);
  for (Chord& chord : chords) {
    chord.from = {glm::dot(chord.start - longest.start, x), glm::dot(chord.start - longest.start, y)};
    chord.to = {glm::dot(chord.end - longest.start, x), glm::dot(chord.end - longest.start, y)};
  }
  for (const auto& [left, right, floor, ceiling] : trapezoids(chords)) {
    add_piece(
        std::array{floor->point_at(left), floor->point_at(right), ceiling->point_at(right), ceiling->point_at(left)},
        out);
  }
}

}  // namespace

void Polygon::find_box() {
  box = {};
  for (const Vec3& point : points) box.add(point);
}

void Polygon::reverse() {
  std::ranges::reverse(points);
  normal = -normal;
}

std::vector<Polygon> convex_pieces(const Mesh& mesh) {
  std::vector<Polygon> pieces;
  pieces.reserve(mesh.loops.size());
  std::vector<Vec3> corners;
  mesh.for_each_face([&](std::span<const Mesh::Loop> face) {
    const Vec3 normal = unit(mesh.area_vector(face));
    corners.clear();
    for (const uint32_t corner : mesh.corners_of(face[0])) corners.push_back(mesh.points[corner]);
    if (face.size() == 1 && is_convex(corners, normal)) {
      add_piece(corners, pieces);
    } else {
      add_trapezoids(mesh, face, normal, pieces);
    }
  });
  return pieces;
}

Mesh to_mesh(std::span<const Polygon> polygons) {
  Mesh mesh;
  for (const Polygon& polygon : polygons) mesh.add_polygon({polygon.points.data(), polygon.points.size()});
  return mesh;
}

bool encloses(std::span<const Polygon> surface, const Vec3& point, int axis) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  int winding = 0;
  for (const Polygon& polygon : surface) {
    const Box& box = polygon.box;
    if (point[u] < box.low[u] || point[u] > box.high[u] || point[v] < box.low[v] || point[v] > box.high[v]) continue;
    const double facing = polygon.normal[axis];
    if (polygon.height_of(point) * facing >= 0) continue;  // It is behind the ray's start, or along the ray.
    bool within = true;
    const Vec3* from = &polygon.points.back();
    for (const Vec3& to : polygon.points) {
      within = within &&
               (((to[u] - (*from)[u]) * (point[v] - (*from)[v])) - ((to[v] - (*from)[v]) * (point[u] - (*from)[u]))) *
                       facing >=
                   0;
      from = &to;
    }
    if (within) winding += facing > 0 ? 1 : -1;
  }
  return winding > 0;
}

}  // namespace bimq::geometry
