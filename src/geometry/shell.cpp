#include "geometry/shell.hpp"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <map>
#include <numeric>

#include "geometry/polygons.hpp"

namespace bimq::geometry {
namespace {

template <typename Visit>
void for_each_edge(const Mesh& mesh, const Mesh::Loop& loop, Visit visit) {
  uint32_t from = mesh.corners[loop.end - 1];
  for (const uint32_t to : mesh.corners_of(loop)) {
    if (from != to) visit(from, to);
    from = to;
  }
}

// Whether each edge is run as often one way as the other: a sum of hashes tells that with no table.
bool edges_cancel(const Mesh& mesh) {
  const auto hash = [](uint64_t from, uint64_t to) {
    uint64_t mixed = ((from << 32U) | to) * 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 29U)) * 0xBF58476D1CE4E5B9;
    return mixed ^ (mixed >> 32U);
  };
  uint64_t sum = 0;
  for (const Mesh::Loop& loop : mesh.loops)
    for_each_edge(mesh, loop, [&](uint32_t from, uint32_t to) { sum += hash(from, to) - hash(to, from); });
  return sum == 0;
}

// Points within a micrometre become one.
void weld(Mesh& mesh) {
  using Cube = std::array<int64_t, 3>;
  const auto hash = [](const Cube& cube) {
    const auto [x, y, z] = std::bit_cast<std::array<uint64_t, 3>>(cube);
    return (x * 0x9E3779B97F4A7C15) + (y * 0xBF58476D1CE4E5B9) + z;
  };
  boost::unordered_flat_map<Cube, uint32_t, decltype(hash)> first_at(mesh.points.size());
  std::vector<uint32_t> renamed(mesh.points.size());
  for (uint32_t at = 0; at < renamed.size(); ++at) {
    const Vec3 cell = glm::floor(mesh.points[at] * 1e6 + 0.4321);
    renamed[at] =
        first_at
            .try_emplace({static_cast<int64_t>(cell.x), static_cast<int64_t>(cell.y), static_cast<int64_t>(cell.z)}, at)
            .first->second;
  }
  for (uint32_t& corner : mesh.corners) corner = renamed[corner];
}

// Spreads from face to face over the edges that exactly two share.
void turn_to_agree(Mesh& mesh) {
  struct Use {
    std::array<uint32_t, 2> faces{};
    uint32_t count = 0;
    bool same_way = false;
    uint32_t first_from = 0;
  };
  std::vector<std::span<const Mesh::Loop>> faces;
  std::vector<Use> uses;
  std::vector<uint32_t> use_at(mesh.corners.size());  // Of each loop's edges, from its first corner's position on.
  boost::unordered_flat_map<uint64_t, uint32_t> use_of(mesh.corners.size() / 2);
  mesh.for_each_face([&](std::span<const Mesh::Loop> face) {
    for (const Mesh::Loop& loop : face) {
      uint32_t at = loop.begin;
      for_each_edge(mesh, loop, [&](uint32_t from, uint32_t to) {
        const auto [known, added] =
            use_of.try_emplace((uint64_t{std::min(from, to)} << 32U) | std::max(from, to), uses.size());
        if (added) uses.push_back({.first_from = from});
        Use& use = uses[use_at[at++] = known->second];
        use.same_way = use.first_from == from;
        use.faces[std::min(use.count++, 1U)] = static_cast<uint32_t>(faces.size());
      });
    }
    faces.push_back(face);
  });

  std::vector<std::optional<bool>> turned(faces.size());
  std::vector<uint32_t> patch;
  for (uint32_t seed = 0; seed < faces.size(); ++seed) {
    if (turned[seed]) continue;
    turned[seed] = false;
    patch = {seed};
    double area_turned = 0;  // Less that which is not.
    for (size_t next = 0; next < patch.size();) {
      const uint32_t face = patch[next++];
      area_turned += glm::length(mesh.area_vector(faces[face])) * (turned[face] == true ? 1 : -1);
      for (const Mesh::Loop& loop : faces[face]) {
        uint32_t at = loop.begin;
        for_each_edge(mesh, loop, [&](uint32_t /*from*/, uint32_t /*to*/) {
          const Use& use = uses[use_at[at++]];
          const uint32_t other = use.faces[use.faces[0] == face ? 1 : 0];
          if (use.count == 2 && !turned[other])
            turned[patch.emplace_back(other)] = (turned[face] == true) != use.same_way;
        });
      }
    }
    // The file is taken to be right about most of the patch.
    std::erase_if(patch, [&](uint32_t face) { return turned[face] == (area_turned > 0); });
    for (const uint32_t face : patch) {
      for (const Mesh::Loop& loop : faces[face]) mesh.reverse(loop);
    }
  }
}

struct Lump {
  std::vector<Mesh::Loop> loops;
  double volume = 0;
};

std::vector<Lump> find_lumps(const Mesh& mesh) {
  std::vector<uint32_t> leader(mesh.points.size());
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](uint32_t point) {
    while (leader[point] != point) point = leader[point] = leader[leader[point]];
    return point;
  };
  size_t merges = 0;
  mesh.for_each_face([&](std::span<const Mesh::Loop> face) {
    const uint32_t first = find(mesh.corners[face[0].begin]);
    for (uint32_t at = face[0].begin; at < face.back().end; ++at) {
      if (std::exchange(leader[find(mesh.corners[at])], first) != first) ++merges;
    }
  });
  if (merges + 1 == leader.size()) return {};
  std::map<uint32_t, Lump> lumps;
  for (const Mesh::Loop& loop : mesh.loops) {
    const uint32_t first = find(mesh.corners[loop.begin]);
    lumps[first].loops.push_back(loop);
    lumps[first].volume += mesh.cone_volume(loop, mesh.points[first]);
  }
  std::vector<Lump> all;
  for (auto& [first, lump] : lumps) all.push_back(std::move(lump));
  return all;
}

void turn_lumps_outwards(Mesh& mesh) {
  const std::vector<Lump> lumps = find_lumps(mesh);
  if (lumps.size() < 2) return;
  const double sign =
      std::ranges::max_element(lumps, {}, [](const Lump& lump) { return std::abs(lump.volume); })->volume;
  if (std::ranges::all_of(lumps, [&](const Lump& lump) { return lump.volume * sign >= 0; })) return;
  Mesh agreeing{.points = mesh.points, .corners = mesh.corners};
  for (const Lump& lump : lumps) {
    if (lump.volume * sign > 0) agreeing.loops.insert(agreeing.loops.end(), lump.loops.begin(), lump.loops.end());
  }
  if (sign < 0) agreeing.reverse();
  const std::vector<Polygon> surface = convex_pieces(agreeing);
  const auto is_inside = [&](const Mesh::Loop& loop) {
    return encloses(surface, mesh.points[mesh.corners[loop.begin]] + Vec3(1.3e-7, 2.9e-7, 1.7e-7));
  };
  for (const Lump& lump : lumps) {
    const size_t step = (lump.loops.size() / 16) + 1;
    bool cavity = true;
    for (size_t at = 0; at < lump.loops.size() && lump.volume * sign < 0; at += step)
      cavity = cavity && is_inside(lump.loops[at]);
    for (const Mesh::Loop& loop : cavity ? std::vector<Mesh::Loop>() : lump.loops) mesh.reverse(loop);
  }
}

}  // namespace

bool make_consistent(Mesh& mesh) {
  if (edges_cancel(mesh)) return true;
  weld(mesh);
  if (edges_cancel(mesh)) return true;
  if (mesh.encloses_space()) return false;  // Faces that agree, but meet in the middle of edges.
  turn_to_agree(mesh);
  return edges_cancel(mesh);
}

Solid solid_from_faces(Mesh mesh) {
  if (make_consistent(mesh)) {
    turn_lumps_outwards(mesh);
    return Solid::of(std::move(mesh));
  }
  if (!mesh.encloses_space()) return Solid::open(std::move(mesh));
  Solid solid = Solid::of(std::move(mesh));
  solid.quality = {Status::kApproximate, "its faces do not quite meet"};
  return solid;
}

void join_open(std::vector<Instance>& instances) {
  const auto is_open = [](const Instance& instance) { return instance.solid->quality.status == Status::kOpen; };
  if (std::ranges::count_if(instances, is_open) < 2) return;
  Mesh all;
  for (const Instance& instance : instances) {
    if (is_open(instance)) all.append(instance.placed().mesh);
  }
  // Even if it stays open, so that what is shared is tried only once.
  Solid joined = solid_from_faces(std::move(all));
  std::erase_if(instances, is_open);
  instances.push_back({.solid = std::make_shared<Solid>(std::move(joined))});
}

}  // namespace bimq::geometry
