#include "geometry/path.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "geometry/measures.hpp"

namespace bimq::geometry {

size_t chords_for(double radius, double sweep) {
  constexpr double kWidest = kPi / 24;
  constexpr double kNarrowest = kPi / 2000;
  if (!(std::abs(sweep) < 1000)) throw Unbuildable{"an angle is out of range"};
  const double step = radius > 0 ? std::clamp(std::sqrt(8 * 1e-3 / radius), kNarrowest, kWidest) : kWidest;
  // A quarter turn gets a whole number, so that a circle has points at its extremes.
  const double per_quarter = std::ceil((kPi / 2 / step) - 1e-6);
  return static_cast<size_t>(std::max(1.0, std::ceil((std::abs(sweep) / (kPi / 2) * per_quarter) - 1e-6)));
}

void Path::line_to(const Vec3& point) {
  if (points.size() == limits::kShapePoints) throw Unbuildable{"more points than the limit"};
  const Vec3 step = points.empty() ? Vec3(1) : point - points.back();
  if (!(glm::dot(step, step) <= kSamePoint * kSamePoint)) points.push_back(point);
}

void Path::add_arc(const Conic& conic, double from, double sweep) {
  const double a = glm::length(conic.x);
  const double b = glm::length(conic.y);
  const size_t count = chords_for(std::max(a, b), sweep);
  const double step = sweep / static_cast<double>(count);
  for (size_t at = 0; at <= count; ++at) line_to(conic.at(from + (step * static_cast<double>(at))));
  lost_area += static_cast<double>(count) * glm::cross(conic.x, conic.y).z * (step - std::sin(step)) / 2;
  lost_length += static_cast<double>(count) * (a + b) / 2 * std::abs(step - (2 * std::sin(step / 2)));
  curved = true;
  inexact = inexact || std::abs(a - b) > 1e-9 * a;
}

void Path::add_arc_through(const Vec3& first, const Vec3& middle, const Vec3& last) {
  const Vec3 a = first - middle;
  const Vec3 b = last - middle;
  const Vec3 normal = glm::cross(b, a);
  line_to(first);
  if (glm::dot(normal, normal) > 1e-14 * glm::dot(a, a) * glm::dot(b, b)) {
    const Vec3 centre =
        middle + glm::cross(glm::dot(b, b) * a - glm::dot(a, a) * b, normal) / (2 * glm::dot(normal, normal));
    const Conic circle{.centre = centre, .x = first - centre, .y = glm::cross(unit(normal), first - centre)};
    const double end = circle.angle_of(last);
    add_arc(circle, 0, end > 0 ? end : end + (2 * kPi));
  }
  line_to(last);
}

void Path::append(const Path& other) {
  for (const Vec3& point : other.points) line_to(point);
  lost_area += other.lost_area;
  lost_length += other.lost_length;
  curved = curved || other.curved;
  inexact = inexact || other.inexact;
}

void Path::reverse() {
  std::ranges::reverse(points);
  lost_area = -lost_area;
}

void Path::transform(const Transform& transform) {
  for (Vec3& point : points) point = transform(point);
  const double x = glm::length(transform.axes[0]);
  const double y = glm::length(transform.axes[1]);
  lost_area *= glm::cross(transform.axes[0], transform.axes[1]).z;
  lost_length *= (x + y) / 2;
  inexact = inexact || (curved && std::abs(x - y) > 1e-9 * x);
}

void Path::close() {
  while (points.size() > 1 && glm::distance(points.front(), points.back()) <= 10 * kSamePoint) points.pop_back();
}

double Path::length() const {
  double sum = lost_length;
  for (size_t at = 1; at < points.size(); ++at) sum += glm::distance(points[at - 1], points[at]);
  return sum;
}

double Path::perimeter() const { return points.empty() ? 0 : length() + glm::distance(points.front(), points.back()); }

double Path::signed_area() const {
  double twice = 0;
  for (size_t at = 2; at < points.size(); ++at)
    twice += glm::cross(points[at - 1] - points[0], points[at] - points[0]).z;
  return (twice / 2) + lost_area;
}

double Path::position_nearest(const Vec3& point) const {
  double best = 0;
  double least = kInfinity;
  for (size_t at = 0; at + 1 < points.size(); ++at) {
    const Vec3 chord = points[at + 1] - points[at];
    const double share = std::clamp(glm::dot(point - points[at], chord) / glm::dot(chord, chord), 0.0, 1.0);
    const Vec3 miss = points[at] + chord * share - point;
    if (glm::dot(miss, miss) < least) {
      least = glm::dot(miss, miss);
      best = static_cast<double>(at) + share;
    }
  }
  return best;
}

Vec3 Path::at(double position) const {
  if (points.size() < 2 || !std::isfinite(position)) throw Unbuildable{"a curve has no length"};
  const double chord = std::clamp(std::floor(position), 0.0, static_cast<double>(points.size() - 2));
  const auto first = static_cast<size_t>(chord);
  return glm::mix(points[first], points[first + 1], std::clamp(position - chord, 0.0, 1.0));
}

Path Path::between(double from, double to) const {
  Path part{.curved = curved, .inexact = curved};
  part.line_to(at(std::min(from, to)));
  for (size_t index = 0; index < points.size(); ++index) {
    const auto position = static_cast<double>(index);
    if (position > std::min(from, to) && position < std::max(from, to)) part.line_to(points[index]);
  }
  part.line_to(at(std::max(from, to)));
  if (to < from) part.reverse();
  return part;
}

Path rounded(std::span<const Corner> corners, bool closed) {
  Path path;
  const size_t count = corners.size();
  for (size_t at = 0; at < count; ++at) {
    const auto& [point, radius] = corners[at];
    const Vec3 back = corners[(at + count - 1) % count].point - point;
    const Vec3 on = corners[(at + 1) % count].point - point;
    const double angle = std::acos(std::clamp(glm::dot(unit(back), unit(on)), -1.0, 1.0));
    const double reach = std::min({radius / std::tan(angle / 2), glm::length(back), glm::length(on)});
    if (!(radius > 0 && reach > kSamePoint && angle > 1e-6) || (!closed && (at == 0 || at + 1 == count))) {
      path.line_to(point);
      continue;
    }
    const double fitted = reach * std::tan(angle / 2);
    const Vec3 centre = point + unit(unit(back) + unit(on)) * (reach / std::cos(angle / 2));
    path.add_arc({.centre = centre, .x = point + unit(back) * reach - centre, .y = -unit(back) * fitted}, 0,
                 kPi - angle);
  }
  if (closed) path.close();
  return path;
}

}  // namespace bimq::geometry
