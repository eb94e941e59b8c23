#include "geometry/closest.hpp"

#include <algorithm>

#include "base/activity.hpp"
#include "geometry/box_tree.hpp"

namespace bimq::geometry {
namespace {

double point_to_edge(const Vec3& point, const Vec3& from, const Vec3& to) {
  const Vec3 edge = to - from;
  const double share = glm::dot(point - from, edge) / std::max(glm::dot(edge, edge), 1e-20);
  return glm::distance(point, from + std::clamp(share, 0.0, 1.0) * edge);
}

// From the first edge's end, or from the point of it that is closest to the second's line.
double edge_to_edge(const Vec3& a, const Vec3& a_end, const Vec3& b, const Vec3& b_end) {
  const Vec3 normal = glm::cross(a_end - a, b_end - b);
  const double share = glm::dot(glm::cross(b - a, b_end - b), normal) / std::max(glm::dot(normal, normal), 1e-30);
  return std::min(point_to_edge(a_end, b, b_end),
                  point_to_edge(glm::mix(a, a_end, std::clamp(share, 0.0, 1.0)), b, b_end));
}

bool is_over(const Vec3& point, const Polygon& face) {
  const Vec3* last = &face.points.back();
  for (const Vec3& corner : face.points) {
    if (glm::dot(glm::cross(corner - *last, point - *last), face.normal) < 0) return false;
    last = &corner;
  }
  return true;
}

double edges_to_face(const Polygon& edges, const Polygon& face) {
  double best = kInfinity;
  const Vec3* from = &edges.points.back();
  for (const Vec3& to : edges.points) {
    const double start = face.height_of(*from);
    const double end = face.height_of(to);
    if (start * end < 0 && is_over(glm::mix(*from, to, start / (start - end)), face)) return 0;
    if (is_over(to, face)) best = std::min(best, std::abs(end));
    const Vec3* last = &face.points.back();
    for (const Vec3& corner : face.points) {
      best = std::min(best, edge_to_edge(*from, to, *last, corner));
      last = &corner;
    }
    from = &to;
  }
  return best;
}

}  // namespace

double gap_between(const Box& a, const Box& b) {
  return glm::length(glm::max(Vec3(0), glm::max(a.low - b.high, b.low - a.high)));
}

double gap_between(std::span<const Polygon> a, std::span<const Polygon> b) {
  if (a.empty() || b.empty()) return kInfinity;
  const Vec3 off_edges(1.3e-8, 2.9e-8, 0);
  if (encloses(a, b[0].points[0] + off_edges) || encloses(b, a[0].points[0] + off_edges)) return 0;

  std::vector<Box> boxes;
  Box whole;
  for (const Polygon& face : b) whole.add(boxes.emplace_back(face.box));
  const BoxTree tree(boxes);
  std::vector<std::pair<double, size_t>> nearest_first;
  for (size_t at = 0; at < a.size(); ++at) nearest_first.emplace_back(gap_between(a[at].box, whole), at);
  std::ranges::sort(nearest_first);

  double best = glm::distance(a[0].points[0], b[0].points[0]);
  for (const auto& [least, at] : nearest_first) {
    if (least >= best) break;
    Activity::checkpoint();
    for (const uint32_t other : tree.near(a[at].box, best)) {
      if (gap_between(a[at].box, boxes[other]) >= best) continue;
      best = std::min({best, edges_to_face(a[at], b[other]), edges_to_face(b[other], a[at])});
    }
  }
  return best < kSamePoint ? 0 : best;
}

}  // namespace bimq::geometry
