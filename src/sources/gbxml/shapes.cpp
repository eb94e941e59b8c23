#include "sources/gbxml/shapes.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/shell.hpp"

namespace bimq::gbxml {
namespace {

using geometry::Body;
using geometry::Mesh;
using geometry::Solid;
using geometry::Status;
using geometry::Vec3;

bool is_whole(Polygon polygon) {
  return polygon.size() >= 3 &&
         std::ranges::none_of(polygon, [](const Vec3& point) { return std::isnan(point.x + point.y + point.z); });
}

void add_face(Mesh& mesh, Polygon polygon) {
  if (!is_whole(polygon)) throw geometry::Unbuildable{"a polygon lacks a point, a coordinate or its position"};
  mesh.add_polygon(polygon);
}

std::vector<geometry::Instance> only(Solid solid) { return {{.solid = std::make_shared<Solid>(std::move(solid))}}; }

Body uncut(Solid solid) {
  Body body{.gross = only(std::move(solid)), .quality = {}, .has_net = true};
  body.net = body.gross;
  return body;
}

Solid flat(Mesh mesh, double area) {
  return {.mesh = std::move(mesh), .area = area, .quality = {Status::kOpen, "it is a surface, with no thickness"}};
}

}  // namespace

Body body_of(const Sheet& sheet) {
  constexpr double kRounding = 1e-3;
  Mesh mesh;
  add_face(mesh, sheet.outline);
  const Vec3 normal = mesh.area_vector(mesh.loops[0]);
  const double gross = glm::length(normal);
  Body body = uncut(flat(mesh, gross));
  if (sheet.holes.empty()) return body;

  const auto without_net = [&](std::string_view reason) {
    body.has_net = false;
    body.quality = {Status::kUnsupported, reason};
    return body;
  };
  double net = gross;
  for (const Polygon hole : sheet.holes) {
    if (!is_whole(hole)) return without_net("an opening has no polygon");
    mesh.add_polygon(hole);
    mesh.loops.back().starts_face = false;
    const double area = glm::dot(mesh.area_vector(mesh.loops.back()), geometry::unit(normal));
    if (area > 0) mesh.reverse(mesh.loops.back());
    net -= std::abs(area);
  }
  if (net < -kRounding * gross) return without_net("its openings are larger than it is");
  body.net = only(flat(std::move(mesh), net > 1e-9 * gross ? net : 0));
  return body;
}

Body body_of(std::span<const Polygon> shell) {
  Mesh mesh;
  for (const Polygon face : shell) add_face(mesh, face);
  return uncut(solid_from_faces(std::move(mesh)));
}

Body body_of(std::span<const Side> sides) {
  Mesh mesh;
  for (const Side& side : sides) {
    add_face(mesh, side.polygon);
    if (side.faces_in) mesh.reverse(mesh.loops.back());
  }
  Solid solid = solid_from_faces(std::move(mesh));
  solid.quality.lower_to({Status::kApproximate, "it has no shell, and reaches to the surfaces around it"});
  return uncut(std::move(solid));
}

}  // namespace bimq::gbxml
