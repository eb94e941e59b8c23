#include <algorithm>

#include "geometry/curved_face.hpp"
#include "geometry/shell.hpp"
#include "sources/ifc/shapes/reader.hpp"

namespace bimq::ifc {
namespace {

using geometry::Mesh;

// Reads a shell's faces as loops whose points and edges are shared, so that it can be told whether they close.
class ShellReader {
 public:
  explicit ShellReader(ShapeReader& reader) : reader_(reader) {}

  Solid read(const Entity& shell) && {
    (shell.is_a("IfcFace") ? add_face(shell) : add_faces(shell["CfsFaces"]));
    if (curved_faces_.empty()) {
      Solid solid = solid_from_faces(std::move(mesh_));
      solid.curved = has_curves_;
      if (has_curves_) solid.quality.lower_to(geometry::kFaceted);
      return solid;
    }
    const bool closed = make_consistent(mesh_);
    Mesh facets;
    auto curved = curved_faces_.begin();
    mesh_.for_each_face([&](std::span<const Mesh::Loop> face) {
      if (curved != curved_faces_.end() && &mesh_.loops[curved->first] == face.data()) {
        return add_curved_face(mesh_, face, (curved++)->second, facets);
      }
      for (const Mesh::Loop& loop : face) {
        for (const uint32_t corner : mesh_.corners_of(loop))
          facets.corners.push_back(facets.add_point(mesh_.points[corner]));
        facets.end_loop(loop.starts_face);
      }
    });
    reader_.spend(facets.points.size());
    // Facets of one face and edges of the next leave slivers between them, which is all that may be missing.
    if (facets.encloses_space(closed ? 0.05 : 0.002)) return Solid::of(std::move(facets), true);
    Solid surface = Solid::open(std::move(facets));
    if (closed) surface.quality = {geometry::Status::kUnsupported, "a curved face could not be divided into facets"};
    return surface;
  }

 private:
  void add_faces(const Parameter& faces) {
    Entity face;
    faces.for_each([&](const Parameter& reference) {
      reader_.load(reference, face);
      add_face(face);
    });
  }

  void add_face(const Entity& face) {
    const size_t first = mesh_.loops.size();
    Entity bound;
    Entity loop;
    face["Bounds"].for_each([&](const Parameter& reference) {
      reader_.load(reference, bound);
      reader_.load(bound["Bound"], loop);
      const size_t count = mesh_.loops.size();
      loop["Polygon"].for_each([&](const Parameter& point) { mesh_.corners.push_back(point_index(point)); });
      loop["EdgeList"].for_each([&](const Parameter& edge) { add_edge(edge); });
      mesh_.end_loop(count == first);
      if (mesh_.loops.size() > count && !ShapeReader::flag(bound["Orientation"])) mesh_.reverse(mesh_.loops.back());
    });
    std::optional<geometry::Surface> surface =
        face["FaceSurface"].is_null() ? std::nullopt : read_surface(reader_, face["FaceSurface"]);
    if (mesh_.loops.size() == first) {
      if (surface) throw Unbuildable{"a curved face has no edges"};
    } else if (surface) {
      curved_faces_.emplace_back(first, std::move(*surface));
    } else {
      mesh_.orient_holes();
    }
  }

  uint32_t point_index(const Parameter& reference) {
    const auto [entry, added] = points_.try_emplace(reference.reference().value_or(0));
    if (added) entry->second = mesh_.add_point(reader_.point(reference));
    return entry->second;
  }

  // Appends all of an oriented edge's points but its last.
  void add_edge(const Parameter& reference) {
    Entity oriented;
    reader_.load(reference, oriented);
    const Parameter element = oriented.is("IfcOrientedEdge") ? oriented["EdgeElement"] : reference;
    const auto [entry, added] = edges_.try_emplace(element.reference().value_or(0));
    if (added) entry->second = read_edge(element);
    const std::span<const uint32_t> points = std::span(edge_points_).subspan(entry->second.first, entry->second.second);
    if (ShapeReader::flag(oriented["Orientation"])) {
      mesh_.corners.insert(mesh_.corners.end(), points.begin(), points.end() - 1);
    } else {
      mesh_.corners.insert(mesh_.corners.end(), points.rbegin(), points.rend() - 1);
    }
    reader_.spend(points.size());
  }

  std::pair<size_t, size_t> read_edge(const Parameter& reference) {
    Entity edge;
    reader_.load(reference, edge);
    const uint32_t start = point_index(edge["EdgeStart"]);
    const uint32_t end = point_index(edge["EdgeEnd"]);
    const size_t first = edge_points_.size();
    edge_points_.push_back(start);
    if (!edge["EdgeGeometry"].is_null()) {
      const Path path = read_curve_between(reader_, edge["EdgeGeometry"], mesh_.points[start], mesh_.points[end],
                                           ShapeReader::flag(edge["SameSense"]));
      has_curves_ = has_curves_ || path.curved;
      for (size_t at = 1; at + 1 < path.points.size(); ++at) edge_points_.push_back(mesh_.add_point(path.points[at]));
    }
    edge_points_.push_back(end);
    return {first, edge_points_.size() - first};
  }

  ShapeReader& reader_;
  Mesh mesh_;
  boost::unordered_flat_map<uint64_t, uint32_t> points_;
  boost::unordered_flat_map<uint64_t, std::pair<size_t, size_t>>
      edges_;  // Where each is in edge_points_, and how long.
  std::vector<uint32_t> edge_points_;
  std::vector<std::pair<size_t, geometry::Surface>> curved_faces_;  // By their first loop.
  bool has_curves_ = false;
};

}  // namespace

Solid read_shell(ShapeReader& reader, const Parameter& reference) {
  return ShellReader(reader).read(ShapeReader::Nested(reader, reference));
}

Solid read_brep(ShapeReader& reader, const Entity& item) {
  Solid solid = read_shell(reader, item["Outer"]);
  item["Voids"].for_each([&](const Parameter& reference) {
    Solid cavity = read_shell(reader, reference);
    cavity.mesh.reverse();
    solid.mesh.append(cavity.mesh);
    solid.volume -= cavity.volume;
    solid.area += cavity.area;
    solid.quality.lower_to(cavity.quality);
  });
  if (solid.volume < 0) throw Unbuildable{"its cavities are larger than it is"};
  return solid;
}

Solid read_face_set(ShapeReader& reader, const Entity& item) {
  const std::vector<Vec3> points = reader.point_list(item["Coordinates"]);
  std::vector<int64_t> renumbering;
  item["PnIndex"].for_each([&](const Parameter& index) {
    // The first release of IFC4 has lists of the normals' indices in this place.
    if (index.kind() != Parameter::Kind::kList) renumbering.push_back(index.integer().value_or(0));
  });
  Mesh mesh;
  std::vector<uint32_t> used(points.size(), UINT32_MAX);  // A list of points may serve several sets.
  const auto add_loop = [&](const Parameter& indices, bool starts_face) {
    indices.for_each([&](const Parameter& index) {
      int64_t number = index.integer().value_or(0);
      if (!renumbering.empty()) number = number >= 1 && number <= std::ssize(renumbering) ? renumbering[number - 1] : 0;
      if (number < 1 || number > std::ssize(points)) throw Unbuildable{"an index is out of range"};
      if (used[number - 1] == UINT32_MAX) used[number - 1] = mesh.add_point(points[number - 1]);
      mesh.corners.push_back(used[number - 1]);
    });
    mesh.end_loop(starts_face);
  };
  std::vector<bool> is_hole;  // In a terrain.
  item["Flags"].for_each([&](const Parameter& flag) { is_hole.push_back(flag.integer().value_or(0) < 0); });
  size_t triangles = 0;
  item["CoordIndex"].for_each([&](const Parameter& triangle) {
    if (triangles >= is_hole.size() || !is_hole[triangles]) add_loop(triangle, true);
    ++triangles;
  });
  Entity face;
  item["Faces"].for_each([&](const Parameter& reference) {
    reader.load(reference, face);
    add_loop(face["CoordIndex"], true);
    face["InnerCoordIndices"].for_each([&](const Parameter& hole) { add_loop(hole, false); });
    mesh.orient_holes();
  });
  return solid_from_faces(std::move(mesh));
}

}  // namespace bimq::ifc
