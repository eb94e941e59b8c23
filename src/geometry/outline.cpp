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

// Whether a ray from `point` along x crosses the line an odd number of times.
bool crosses_oddly(Vec2 from, std::span<const Vec2> line, const Vec2& point) {
  bool odd = false;
  for (const Vec2& b : line) {
    const Vec2 a = std::exchange(from, b);
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + ((point.y - a.y) / (b.y - a.y) * (b.x - a.x))) odd = !odd;
  }
  return odd;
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

bool surround(std::span<const Outline::Ring> rings, const Vec2& point) {
  const auto around = [&](const Outline::Ring& ring) {
    return !ring.empty() && crosses_oddly(ring.back(), ring, point);
  };
  return std::ranges::count_if(rings, around) % 2 == 1;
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

bool Outline::contains(const Vec2& point) const { return surround(rings, point); }

IndexedOutline::IndexedOutline(const Outline& outline) {
  constexpr size_t kLongestChain = 32;
  std::vector<Box> boxes;
  for (const Outline::Ring& ring : outline.rings) {
    // A ray from further left crosses the ring an even number of times.
    double left = kInfinity;
    for (const Vec2& point : ring) left = std::min(left, point.x);
    for (size_t begin = 0; begin < ring.size(); begin += kLongestChain) {
      std::vector<Vec2>& chain = chains_.emplace_back();
      Box& box = boxes.emplace_back();
      for (size_t at = begin; at <= std::min(begin + kLongestChain, ring.size()); ++at)
        box.add(Vec3(chain.emplace_back(ring[at % ring.size()]), 0));

      box.low.x = left;
    }
  }
  reach_ = BoxTree(boxes);
}

bool IndexedOutline::contains(const Vec2& point) const {
  const auto crossed = [&](uint32_t at) { return crosses_oddly(chains_[at][0], chains_[at], point); };
  return std::ranges::count_if(reach_.near({Vec3(point, 0), Vec3(point, 0)}), crossed) % 2 == 1;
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
