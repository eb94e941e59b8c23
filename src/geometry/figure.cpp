#include "geometry/figure.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "geometry/hull.hpp"
#include "geometry/outline.hpp"

namespace bimq::geometry {
namespace {

// Faces that were cut meet at T-junctions, where their ends agree only roughly.
constexpr double kGap = 1e-4;

using Segment = std::array<Vec2, 2>;
using Cell = std::pair<int64_t, int64_t>;

Cell cell_of(const Vec2& point) { return {std::llround(point.x / (2 * kGap)), std::llround(point.y / (2 * kGap))}; }

double turn(const Vec2& a, const Vec2& b, const Vec2& c) {
  return ((b.x - a.x) * (c.y - a.y)) - ((b.y - a.y) * (c.x - a.x));
}

// Adds a point, in place of the last if that lies on the way.
void extend(Polyline& line, const Vec2& point) {
  if (line.size() > 1) {
    const Vec2 before = line[line.size() - 2];
    const bool onwards = glm::dot(line.back() - before, point - line.back()) > 0;
    if (onwards && std::abs(turn(before, line.back(), point)) < kSamePoint * glm::distance(before, point))
      line.pop_back();
  }
  line.push_back(point);
}

Figure join(const std::vector<Segment>& segments) {
  std::multimap<Cell, size_t> unused;
  for (size_t at = 0; at < segments.size(); ++at) unused.emplace(cell_of(segments[at][0]), at);
  const auto starting_near = [&](const Vec2& point) {
    const auto [x, y] = cell_of(point);
    for (const int across : {0, -1, 1}) {
      for (const int up : {0, -1, 1}) {
        const Cell cell(x + across, y + up);
        if (const auto found = unused.lower_bound(cell); found != unused.end() && found->first == cell) return found;
      }
    }
    return unused.end();
  };
  Figure outline;
  while (!unused.empty()) {
    Polyline line = {segments[unused.begin()->second][0]};
    for (auto next = unused.begin(); next != unused.end(); next = starting_near(line.back())) {
      extend(line, segments[next->second][1]);
      unused.erase(next);
    }
    const bool closed = glm::distance(line.front(), line.back()) < 6 * kGap;
    if (closed) line.pop_back();
    if (line.size() > (closed ? 2 : 1)) (closed ? outline.rings : outline.strands).push_back(std::move(line));
  }
  return outline;
}

template <typename Visit>
void for_each_edge(const Mesh& mesh, std::span<const Mesh::Loop> face, Visit visit) {
  for (const Mesh::Loop& loop : face) {
    const std::span<const uint32_t> corners = mesh.corners_of(loop);
    for (size_t at = 0; at < corners.size(); ++at)
      visit(mesh.points[corners[at]], mesh.points[corners[(at + 1) % corners.size()]]);
  }
}

}  // namespace

double Figure::area() const {
  double sum = 0;
  for (const Polyline& ring : rings) sum += signed_area(ring);
  return std::abs(sum);
}

bool Figure::contains(const Vec2& point) const {
  return std::ranges::count_if(rings, [&](const Polyline& ring) { return surrounds(ring, point); }) % 2 == 1;
}

Box Figure::box() const {
  Box box;
  for (const auto* lines : {&rings, &strands}) {
    for (const Polyline& line : *lines) {
      for (const Vec2& point : line) box.add(Vec3(point, 0));
    }
  }
  return box;
}

Figure level_section(const Mesh& mesh, double height) {
  std::vector<Segment> segments;
  Polyline crossings;
  mesh.for_each_face([&](std::span<const Mesh::Loop> face) {
    crossings.clear();
    for_each_edge(mesh, face, [&](const Vec3& a, const Vec3& b) {
      if ((a.z > height) != (b.z > height)) crossings.emplace_back(glm::mix(a, b, (height - a.z) / (b.z - a.z)));
    });
    if (crossings.empty()) return;
    // This way along a face has the solid on its left.
    const Vec3 normal = mesh.area_vector(face);
    std::ranges::stable_sort(crossings, {}, [&](const Vec2& point) { return glm::dot(point, {-normal.y, normal.x}); });
    for (size_t at = 1; at < crossings.size(); at += 2) {
      if (glm::distance(crossings[at - 1], crossings[at]) > kSamePoint)
        segments.push_back({crossings[at - 1], crossings[at]});
    }
  });
  return join(segments);
}

std::vector<Tread> treads(const Mesh& mesh) {
  struct Plane {
    double top = -kInfinity;
    std::map<std::pair<Cell, Cell>, Segment> edges;
  };
  std::map<std::array<int64_t, 3>, Plane> planes;
  mesh.for_each_face([&](std::span<const Mesh::Loop> face) {
    const Vec3 normal = unit(mesh.area_vector(face), Vec3(0));
    if (normal.z < 0.95) return;
    const double offset = glm::dot(normal, mesh.points[mesh.corners_of(face[0])[0]] - mesh.points[0]);
    Plane& plane = planes[{std::llround(offset * 499), std::llround(normal.x * 99), std::llround(normal.y * 99)}];
    for_each_edge(mesh, face, [&](const Vec3& a, const Vec3& b) {
      plane.top = std::max(plane.top, a.z);
      // An edge that two faces share is no part of the outline.
      if (plane.edges.erase({cell_of(b), cell_of(a)}) == 0) plane.edges[{cell_of(a), cell_of(b)}] = {a, b};
    });
  });
  std::vector<Tread> all;
  for (const auto& [key, plane] : planes) {
    std::vector<Segment> segments;
    for (const auto& [ends, segment] : plane.edges) segments.push_back(segment);
    all.push_back({plane.top, join(segments)});
  }
  return all;
}

Figure shadow_hull(const Mesh& mesh) {
  const Polyline hull = convex_hull({mesh.points.begin(), mesh.points.end()});
  return hull.empty() ? Figure() : Figure{.rings = {hull}};
}

}  // namespace bimq::geometry
