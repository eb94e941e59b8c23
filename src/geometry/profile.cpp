#include "geometry/profile.hpp"

#include <algorithm>

#include "geometry/measures.hpp"

namespace bimq::geometry {

Region Region::of(Path outline, std::vector<Path> holes) {
  Region region;
  holes.insert(holes.begin(), std::move(outline));
  for (Path& loop : holes) {
    loop.close();
    const bool is_outline = &loop == holes.data();
    if (loop.points.size() < 3 && is_outline) throw Unbuildable{"a profile has no area"};
    if (loop.points.size() < 3) continue;
    if ((loop.signed_area() > 0) != is_outline) loop.reverse();
    region.loops.push_back(std::move(loop));
  }
  if (!(region.area() > 0)) throw Unbuildable{"a profile has no area"};
  return region;
}

void Region::transform(const Transform& transform) {
  for (Path& loop : loops) {
    loop.transform(transform);
    if (glm::cross(transform.axes[0], transform.axes[1]).z < 0) loop.reverse();
  }
}

double Region::area() const {
  double sum = 0;
  for (const Path& loop : loops) sum += loop.signed_area();
  return sum;
}

double Region::perimeter() const {
  double sum = 0;
  for (const Path& loop : loops) sum += loop.perimeter();
  return sum;
}

Vec3 Region::centroid() const {
  const Vec3 apex = loops[0].points[0];
  Vec3 moment(0);
  double weight = 0;
  for (const Path& loop : loops) {
    for (size_t at = 0; at < loop.points.size(); ++at) {
      const Vec3 a = loop.points[at] - apex;
      const Vec3 b = loop.points[(at + 1) % loop.points.size()] - apex;
      moment += (a + b) / 3.0 * glm::cross(a, b).z;
      weight += glm::cross(a, b).z;
    }
  }
  return apex + moment / weight;
}

bool Region::curved() const { return std::ranges::any_of(loops, &Path::curved); }

bool Region::inexact() const { return std::ranges::any_of(loops, &Path::inexact); }

Path ellipse(double x_radius, double y_radius) {
  Path path;
  path.add_arc({.centre = Vec3(0), .x = {x_radius, 0, 0}, .y = {0, y_radius, 0}}, 0, 2 * kPi);
  return path;
}

Path band_along(const Path& centre_line, double width) {
  const std::vector<Vec3>& points = centre_line.points;
  Path left{.curved = centre_line.curved, .inexact = centre_line.curved};
  Path right;
  for (size_t at = 0; at < points.size() && points.size() > 1; ++at) {
    const Vec3 in = unit(at > 0 ? points[at] - points[at - 1] : points[1] - points[0]);
    const Vec3 out = at + 1 < points.size() ? unit(points[at + 1] - points[at]) : in;
    const Vec3 mitre = glm::cross(Vec3(0, 0, 1), in + out) * (width / 2 / std::max(1e-3, 1 + glm::dot(in, out)));
    left.line_to(points[at] + mitre);
    right.line_to(points[at] - mitre);
  }
  right.reverse();
  left.append(right);
  return left;
}

}  // namespace bimq::geometry
