#include "geometry/walkable.hpp"

#include <algorithm>

#include "base/sorted.hpp"

namespace bimq::geometry {
namespace {

constexpr double kSlack = 1e-5;
// Finding a walk takes the square of this.
constexpr size_t kMostCorners = 400;

using Stretch = std::pair<double, double>;

// The shares of the way between which a line is on a piece. The first is the greater if it never is.
Stretch stretch_on(std::span<const Vec2> piece, const Vec2& from, const Vec2& to) {
  Stretch on = {0, 1};
  Vec2 last = piece.back();
  for (const Vec2& corner : piece) {
    const Vec2 edge = corner - last;
    const double slack = kSlack * (std::abs(edge.x) + std::abs(edge.y));
    const double start = cross(edge, from - last) + slack;
    const double end = cross(edge, to - last) + slack;
    if (start < 0 && end < 0) return {1, 0};
    if (start < 0) on.first = std::max(on.first, start / (start - end));
    if (end < 0) on.second = std::min(on.second, start / (start - end));
    last = corner;
  }
  return on;
}

}  // namespace

Walkable::Walkable(const Mesh& room) {
  const std::vector<Polygon> faces = convex_pieces(room);
  // A room that is only a surface may face up.
  const double down = std::ranges::any_of(faces, [](const Polygon& face) { return face.normal.z < -0.1; }) ? -1 : 1;
  Vec2 moment(0);
  Vec2 middle_of_largest(0);
  double largest = 0;
  for (const Polygon& face : faces) {
    if (face.normal.z * down <= 0.1) continue;
    std::vector<Vec2>& piece = pieces_.emplace_back(face.points.begin(), face.points.end());
    if (down < 0) std::ranges::reverse(piece);
    for (size_t at = 2; at < piece.size(); ++at) {
      const double area = cross(piece[at - 1] - piece[0], piece[at] - piece[0]) / 2;
      const Vec2 middle = (piece[0] + piece[at - 1] + piece[at]) / 3.0;
      area_ += area;
      moment += area * middle;
      if (area > largest) std::tie(largest, middle_of_largest) = std::pair(area, middle);
    }
  }
  centre_ = area_ > 0 && holds(moment / area_) ? moment / area_ : middle_of_largest;

  std::vector<Vec2> all(room.points.begin(), room.points.end());
  sort_unique(all, [](const Vec2& point) { return std::pair(point.x, point.y); });
  for (size_t at = 0; at < all.size(); at += 1 + (all.size() / kMostCorners)) {
    if (holds(all[at])) corners_.push_back(all[at]);
  }
}

bool Walkable::holds(const Vec2& from, const Vec2& to) const {
  boost::container::small_vector<Stretch, 16> stretches;
  for (const std::vector<Vec2>& piece : pieces_) {
    const Stretch on = stretch_on(piece, from, to);
    if (on == Stretch(0, 1)) return true;
    if (on.first <= on.second) stretches.push_back(on);
  }
  std::sort(stretches.begin(), stretches.end());  // NOLINT(modernize-use-ranges): Boost's iterators are not contiguous.
  double reached = 0;
  for (const auto& [begin, end] : stretches) {
    if (begin > reached) return false;
    reached = std::max(reached, end);
  }
  return reached >= 1;
}

Vec2 Walkable::closest_to(const Vec2& point) const {
  if (holds(point)) return point;
  Vec2 best = centre_;
  for (const std::vector<Vec2>& piece : pieces_) {
    Vec2 last = piece.back();
    for (const Vec2& corner : piece) {
      const Vec2 edge = corner - last;
      const double share = glm::dot(point - last, edge) / std::max(glm::dot(edge, edge), 1e-20);
      const Vec2 foot = last + std::clamp(share, 0.0, 1.0) * edge;
      if (glm::distance(foot, point) < glm::distance(best, point)) best = foot;
      last = corner;
    }
  }
  return best;
}

}  // namespace bimq::geometry
