#include "geometry/sweeps.hpp"

#include <algorithm>
#include <cmath>

namespace bimq::geometry {
namespace {

// Joins `rings` copies of the region, where place(ring, loop, index) gives each point, and caps the ends unless
// `endless`.
template <typename Place>
Mesh loft(const Region& region, size_t rings, bool endless, Place place) {
  Mesh mesh;
  for (size_t ring = 0; ring < rings; ++ring) {
    for (size_t loop = 0; loop < region.loops.size(); ++loop) {
      for (size_t at = 0; at < region.loops[loop].points.size(); ++at) mesh.add_point(place(ring, loop, at));
    }
  }
  const auto ring_size = static_cast<uint32_t>(mesh.points.size() / rings);
  const auto ring_start = [&](size_t ring) { return static_cast<uint32_t>(ring % rings) * ring_size; };
  for (size_t ring = 0; ring + (endless ? 0 : 1) < rings; ++ring) {
    uint32_t first = 0;
    for (const Path& loop : region.loops) {
      const auto count = static_cast<uint32_t>(loop.points.size());
      for (uint32_t at = 0; at < count; ++at) {
        const uint32_t a = first + at;
        const uint32_t b = first + ((at + 1) % count);
        mesh.corners.insert(mesh.corners.end(), {ring_start(ring) + a, ring_start(ring) + b, ring_start(ring + 1) + b,
                                                 ring_start(ring + 1) + a});
        mesh.end_loop();
      }
      first += count;
    }
  }
  for (size_t cap = 0; cap < 2 && !endless; ++cap) {
    uint32_t next = ring_start(cap * (rings - 1));
    for (const Path& loop : region.loops) {
      for (size_t at = 0; at < loop.points.size(); ++at) mesh.corners.push_back(next++);
      mesh.end_loop(&loop == region.loops.data());
      if (cap == 0) mesh.reverse(mesh.loops.back());
    }
  }
  return mesh;
}

// The end's loops with as many points as the start's. Arcs of different sizes have different numbers of chords.
Region matched(const Region& start, Region end) {
  if (start.loops.size() != end.loops.size()) throw Unbuildable{"a taper's two profiles do not correspond"};
  for (size_t at = 0; at < end.loops.size(); ++at) {
    Path& loop = end.loops[at];
    const size_t count = start.loops[at].points.size();
    if (loop.points.size() == count) continue;
    if (!loop.curved) throw Unbuildable{"a taper's two profiles do not correspond"};
    loop.points.push_back(loop.points.front());
    const double step = static_cast<double>(loop.points.size() - 1) / static_cast<double>(count);
    std::vector<Vec3> points(count);
    for (size_t index = 0; index < count; ++index) points[index] = loop.at(step * static_cast<double>(index));
    loop.points = std::move(points);
  }
  return end;
}

Vec3 turned(const Vec3& vector, const Vec3& axis, double angle) {
  const Vec3 along = axis * glm::dot(axis, vector);
  return along + (vector - along) * std::cos(angle) + glm::cross(axis, vector) * std::sin(angle);
}

// Pappus: a region that stays square to its way fills its area times the distance that its centroid goes.
void use_formula(Solid& solid, const Region& region, double distance, bool endless) {
  solid.volume = region.area() * distance;
  solid.area = (region.perimeter() * distance) + (endless ? 0 : 2 * region.area());
  solid.quality = region.inexact() ? kFaceted : Quality();
}

}  // namespace

Solid extrude(const Region& region, const Vec3& travel) {
  Solid solid = Solid::of(loft(region, 2, false,
                               [&](size_t ring, size_t loop, size_t at) {
                                 return region.loops[loop].points[at] + travel * static_cast<double>(ring);
                               }),
                          region.curved());
  solid.axis = travel;
  if (!region.curved()) return solid;
  const double facets = solid.area;
  use_formula(solid, region, std::abs(travel.z), false);
  if (glm::length(Vec2(travel)) > 1e-9) {  // Sheared sides have no formula.
    solid.area = facets;
    solid.quality = kFaceted;
  }
  return solid;
}

Solid extrude_tapered(const Region& start, const Region& end, const Vec3& travel) {
  constexpr size_t kSteps = 8;  // Sides may twist.
  const Region last = matched(start, end);
  Solid solid = Solid::of(loft(start, kSteps + 1, false,
                               [&](size_t ring, size_t loop, size_t at) {
                                 return glm::mix(start.loops[loop].points[at], last.loops[loop].points[at] + travel,
                                                 static_cast<double>(ring) / kSteps);
                               }),
                          start.curved() || end.curved());
  solid.axis = travel;
  return solid;
}

Solid revolve(const Region& start, const Region* end, const Vec3& axis_point, const Vec3& axis, double angle) {
  angle = std::clamp(angle, -2 * kPi, 2 * kPi);
  const bool endless = end == nullptr && std::abs(angle) > (2 * kPi) - 1e-6;
  const Region last = end != nullptr ? matched(start, *end) : start;
  const auto radius_of = [&](const Vec3& point) { return glm::length(glm::cross(point - axis_point, axis)); };
  double widest = 0;
  for (const Vec3& point : start.loops[0].points) widest = std::max(widest, radius_of(point));
  const size_t steps = chords_for(widest, angle);
  Solid solid = Solid::of(loft(start, endless ? steps : steps + 1, endless,
                               [&](size_t ring, size_t loop, size_t at) {
                                 const double share = static_cast<double>(ring) / static_cast<double>(steps);
                                 const Vec3 point =
                                     glm::mix(start.loops[loop].points[at], last.loops[loop].points[at], share);
                                 return axis_point + turned(point - axis_point, axis, angle * share);
                               }),
                          true);
  const double distance = radius_of(start.centroid()) * std::abs(angle);
  solid.axis = Vec3(0, 0, distance);
  if (end != nullptr || std::abs(axis.z) > 1e-9 || std::abs(axis_point.z) > 1e-9) return solid;

  use_formula(solid, start, distance, endless);
  // The outline has a centroid of its own.
  double moment = 0;
  for (const Path& loop : start.loops) {
    const double stretch = loop.perimeter() / (loop.perimeter() - loop.lost_length);
    for (size_t at = 0; at < loop.points.size(); ++at) {
      const Vec3& next = loop.points[(at + 1) % loop.points.size()];
      moment += stretch * glm::distance(loop.points[at], next) * radius_of((loop.points[at] + next) / 2.0);
    }
  }
  solid.area = (moment * std::abs(angle)) + (endless ? 0 : 2 * start.area());
  if (start.curved()) solid.quality = {Status::kApproximate, "the centroid of a curved profile is that of its facets"};
  return solid;
}

Solid sweep(const Region& region, const Path& path, const SideRule& side, const Region* end) {
  const std::vector<Vec3>& points = path.points;
  if (points.size() < 2) throw Unbuildable{"a sweep's path has no length"};
  const bool endless = points.size() > 3 && glm::distance(points.front(), points.back()) <= 10 * kSamePoint;
  const size_t chords = points.size() - 1;
  const auto tangent = [&](size_t chord) { return unit(points[chord + 1] - points[chord]); };

  // Each ring is the region, square to the chord before it, pushed along that chord onto the mitre.
  const Region last = end != nullptr ? matched(region, *end) : region;
  std::vector<double> shares;  // Of the way, times its length.
  std::vector<Transform> rings;
  Vec3 right = across(tangent(0), {0, 0, 1});
  for (size_t at = 0; at < (endless ? chords : chords + 1); ++at) {
    const size_t before = at > 0 || endless ? (at + chords - 1) % chords : 0;
    shares.push_back(at > 0 ? shares.back() + glm::distance(points[at - 1], points[at]) : 0);
    const Vec3 in = tangent(before);
    const Vec3 out = tangent(std::min(at, chords - 1));
    const Vec3 mitre = glm::dot(in, out) > -0.99 ? unit(in + out) : in;
    Transform ring = Transform::frame(points[at], in, side ? side(points[at], in) : right);
    for (int column = 0; column < 2; ++column)
      ring.axes[column] -= in * (glm::dot(ring.axes[column], mitre) / glm::dot(in, mitre));
    right = across(out, ring.axes[0]);
    rings.push_back(ring);
  }
  Solid solid = Solid::of(loft(region, rings.size(), endless,
                               [&](size_t ring, size_t loop, size_t at) {
                                 return rings[ring](glm::mix(region.loops[loop].points[at], last.loops[loop].points[at],
                                                             shares[ring] / shares.back()));
                               }),
                          region.curved() || path.curved);
  solid.axis = unit(points.back() - points.front()) * path.length();
  if (end == nullptr && solid.curved && glm::length(region.centroid()) < 1e-6 * region.perimeter()) {
    use_formula(solid, region, path.length(), endless);
    if (path.inexact) solid.quality = kFaceted;
  }
  return solid;
}

Solid sphere(double radius) {
  radius = std::abs(radius);
  Path half;
  half.add_arc({.centre = Vec3(0), .x = {radius, 0, 0}, .y = {0, radius, 0}}, -kPi / 2, kPi);
  Solid solid = revolve(Region::of(half), nullptr, Vec3(0), {0, 1, 0}, 2 * kPi);
  return {.mesh = std::move(solid.mesh),
          .volume = 4 * kPi * radius * radius * radius / 3,
          .area = 4 * kPi * radius * radius,
          .curved = true};
}

Solid cone(const Region& base, double height) {
  Solid solid = Solid::of(loft(base, 2, false,
                               [&](size_t ring, size_t loop, size_t at) {
                                 return ring == 0 ? base.loops[loop].points[at] : Vec3(0, 0, height);
                               }),
                          base.curved());
  solid.volume = base.area() * std::abs(height) / 3;
  return solid;
}

}  // namespace bimq::geometry
