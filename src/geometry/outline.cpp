#include "geometry/outline.hpp"

#include <algorithm>
#include <cmath>
#include <polyclipping/clipper.hpp>
#include <utility>

namespace bimq::geometry {
namespace {

namespace clip = ClipperLib;

// Clipper works on integers. A grid this fine keeps six digits of a small part's area, and still spans the Earth.
constexpr double kStepsPerMetre = 1e8;
constexpr double kFarthest = 1e9;
// Rounding leaves cracks where a corner lay on another face's edge.
constexpr double kThinnest = 1e-6;

clip::IntPoint on_grid(const Vec2& point) {
  const auto steps = [](double metres) {
    return std::isfinite(metres) ? std::llround(std::clamp(metres, -kFarthest, kFarthest) * kStepsPerMetre) : 0;
  };
  return {steps(point.x), steps(point.y)};
}

clip::Paths paths_of(const Outline& outline) {
  clip::Paths paths;
  for (const Outline::Ring& ring : outline.rings)
    std::ranges::transform(ring, std::back_inserter(paths.emplace_back()), on_grid);
  return paths;
}

double length_of(const Outline::Ring& ring) {
  double length = 0;
  for (size_t at = 0; at < ring.size(); ++at) length += glm::distance(ring[at], ring[(at + 1) % ring.size()]);
  return length;
}

Outline outline_of(clip::Paths paths) {
  clip::CleanPolygons(paths, kSamePoint * kStepsPerMetre);
  Outline outline;
  for (const clip::Path& path : paths) {
    Outline::Ring ring;
    for (const clip::IntPoint& point : path) ring.push_back(Vec2(point.X, point.Y) / kStepsPerMetre);
    if (std::abs(signed_area(ring)) > kThinnest * length_of(ring)) outline.rings.push_back(std::move(ring));
  }
  return outline;
}

// Half by half: one sweep over thousands of overlapping faces would take quadratic time.
clip::Paths merge(std::span<const clip::Paths> regions) {
  constexpr size_t kAtOnce = 16;
  clip::Clipper clipper;
  if (regions.size() <= kAtOnce) {
    for (const clip::Paths& region : regions) clipper.AddPaths(region, clip::ptSubject, true);
  } else {
    clipper.AddPaths(merge(regions.first(regions.size() / 2)), clip::ptSubject, true);
    clipper.AddPaths(merge(regions.subspan(regions.size() / 2)), clip::ptSubject, true);
  }
  clip::Paths merged;
  clipper.Execute(clip::ctUnion, merged, clip::pftNonZero, clip::pftNonZero);
  return merged;
}

// Whether the faces are one convex polygon, once or twice, as those of most walls, columns and rooms are.
bool is_one_convex_shadow(std::span<const clip::Paths> faces) {
  constexpr size_t kMostCorners = 4;  // With more, a polygon that always turns left may cross itself.
  if (faces.empty() || faces.size() > 2 || faces[0].size() != 1 || faces.back().size() != 1) return false;
  const clip::Path& path = faces[0][0];
  if (path.size() > kMostCorners || !std::ranges::is_permutation(path, faces.back()[0])) return false;
  for (size_t at = 0; at < path.size(); ++at) {
    const auto corner = [&](size_t step) {
      return Vec2(path[(at + step) % path.size()].X - path[at].X, path[(at + step) % path.size()].Y - path[at].Y);
    };
    if (corner(1).x * corner(2).y <= corner(1).y * corner(2).x) return false;
  }
  return true;
}

}  // namespace

bool surrounds(const Outline::Ring& ring, const Vec2& point) {
  bool inside = false;
  const Vec2* from = ring.empty() ? nullptr : &ring.back();
  for (const Vec2& b : ring) {
    const Vec2& a = *std::exchange(from, &b);
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + ((point.y - a.y) / (b.y - a.y) * (b.x - a.x)))
      inside = !inside;
  }
  return inside;
}

double signed_area(const Outline::Ring& ring) {
  double twice = 0;
  for (size_t at = 2; at < ring.size(); ++at) {
    const Vec2 a = ring[at - 1] - ring[0];
    const Vec2 b = ring[at] - ring[0];
    twice += (a.x * b.y) - (a.y * b.x);
  }
  return twice / 2;
}

double Outline::area() const {
  double sum = 0;
  for (const Ring& ring : rings) sum += signed_area(ring);
  return sum;
}

double Outline::perimeter() const {
  double sum = 0;
  for (const Ring& ring : rings) sum += length_of(ring);
  return sum;
}

bool Outline::contains(const Vec2& point) const {
  return std::ranges::count_if(rings, [&](const Ring& ring) { return surrounds(ring, point); }) % 2 == 1;
}

IndexedOutline::IndexedOutline(Outline outline) : outline_(std::move(outline)) {
  std::vector<Box> boxes;
  for (const Outline::Ring& ring : outline_.rings) {
    Box& box = boxes.emplace_back();
    for (const Vec2& point : ring) box.add(Vec3(point, 0));
  }
  rings_ = BoxTree(boxes);
}

bool IndexedOutline::contains(const Vec2& point) const {
  const std::vector<uint32_t> near = rings_.near({Vec3(point, 0), Vec3(point, 0)});
  return std::ranges::count_if(near, [&](uint32_t at) { return surrounds(outline_.rings[at], point); }) % 2 == 1;
}

Outline Outline::without_holes() const {
  Outline outer;
  std::ranges::copy_if(rings, std::back_inserter(outer.rings), [](const Ring& ring) { return signed_area(ring) > 0; });
  return unite({&outer, 1});  // An island in a hole is now covered.
}

Outline footprint(const Mesh& mesh) {
  std::vector<clip::Paths> faces;
  mesh.for_each_face([&](std::span<const Mesh::Loop> face) {
    const Vec3 normal = mesh.area_vector(face);
    if (std::abs(normal.z) <= 1e-9 * glm::length(normal)) return;
    clip::Paths& paths = faces.emplace_back();
    for (const Mesh::Loop& loop : face) {
      clip::Path& path = paths.emplace_back();
      for (const uint32_t corner : mesh.corners_of(loop)) path.push_back(on_grid(Vec2(mesh.points[corner])));
    }
    if (normal.z < 0) clip::ReversePaths(paths);
  });
  return outline_of(is_one_convex_shadow(faces) ? std::move(faces[0]) : merge(faces));
}

Outline unite(std::span<const Outline> outlines) {
  std::vector<clip::Paths> regions;
  std::ranges::transform(outlines, std::back_inserter(regions), paths_of);
  return outline_of(merge(regions));
}

Outline grown(const Outline& outline, double margin) {
  clip::ClipperOffset offset;
  offset.AddPaths(paths_of(outline), clip::jtMiter, clip::etClosedPolygon);
  clip::Paths paths;
  offset.Execute(paths, margin * kStepsPerMetre);
  return outline_of(std::move(paths));
}

}  // namespace bimq::geometry
