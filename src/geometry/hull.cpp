#include "geometry/hull.hpp"

#include <algorithm>

namespace bimq::geometry {
namespace {

// Those well within the four that reach farthest into the corners: most of a detailed shape's, and slow to sort.
void drop_inner_points(std::vector<Vec2>& points) {
  const auto [low_left, top_right] = std::ranges::minmax(points, {}, [](const Vec2& one) { return one.x + one.y; });
  const auto [top_left, low_right] = std::ranges::minmax(points, {}, [](const Vec2& one) { return one.x - one.y; });
  const Vec2 low(std::max(low_left.x, top_left.x), std::max(low_left.y, low_right.y));
  const Vec2 high(std::min(low_right.x, top_right.x), std::min(top_left.y, top_right.y));
  std::erase_if(points,
                [&](const Vec2& one) { return one.x > low.x && one.x < high.x && one.y > low.y && one.y < high.y; });
}

}  // namespace

// Andrew's monotone chain.
std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
  if (points.empty()) return {};
  drop_inner_points(points);
  std::ranges::sort(points, {}, [](const Vec2& point) { return std::pair(point.x, point.y); });
  std::vector<Vec2> hull;
  for (int half = 0; half < 2; ++half, std::ranges::reverse(points)) {
    const size_t least = hull.size() + 2;
    for (const Vec2& point : points) {
      for (; hull.size() >= least; hull.pop_back()) {
        const Vec2 a = hull.back() - hull[hull.size() - 2];
        const Vec2 b = point - hull.back();
        if (a.x * b.y > a.y * b.x) break;
      }
      hull.push_back(point);
    }
    hull.pop_back();
  }
  return hull;
}

}  // namespace bimq::geometry
