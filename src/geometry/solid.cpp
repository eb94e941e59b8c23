#include "geometry/solid.hpp"

#include <cmath>

namespace bimq::geometry {
namespace {

struct Totals {
  double volume = 0;
  double area = 0;
  std::optional<double> axis_length = 0;
  Quality quality;
};

Totals add_up(std::span<const Instance> instances, const Transform& frame) {
  Totals totals;
  for (const auto& [solid, placement] : instances) {
    const Transform world = frame * placement;
    const double factor = std::abs(world.volume_factor());
    totals.volume += solid->volume * factor;
    totals.quality.lower_to(solid->quality);
    if (world.is_similarity()) {
      totals.area += solid->area * glm::dot(world.axes[0], world.axes[0]);
    } else {
      const Solid stretched = Instance{solid, world}.placed();
      totals.area += stretched.area;
      totals.quality.lower_to(stretched.quality);
    }
    if (!solid->axis) totals.axis_length.reset();
    if (totals.axis_length) *totals.axis_length += glm::length(world.axes * solid->axis.value_or(Vec3(0)));
  }
  return totals;
}

}  // namespace

Solid Solid::of(Mesh mesh, bool curved) {
  Solid solid{.mesh = std::move(mesh), .curved = curved, .quality = curved ? kFaceted : Quality()};
  solid.volume = solid.mesh.volume();
  solid.area = solid.mesh.area();
  if (solid.volume < 0) {
    solid.mesh.reverse();
    solid.volume = -solid.volume;
  }
  return solid;
}

Solid Solid::open(Mesh mesh) {
  const double area = mesh.area();
  return {.mesh = std::move(mesh), .area = area, .quality = kNotClosed};
}

void Solid::transform(const Transform& transform) {
  mesh.transform(transform);
  volume *= std::abs(transform.volume_factor());
  if (axis) axis = transform.axes * *axis;
  if (transform.is_similarity()) {
    area *= glm::dot(transform.axes[0], transform.axes[0]);
  } else {
    area = mesh.area();
    if (curved) quality.lower_to(kFaceted);
  }
}

Solid Instance::placed() const {
  Solid copy = *solid;
  copy.transform(placement);
  return copy;
}

Measures measure(const Body& body) {
  Measures measures{.quality = body.quality};
  if (body.gross.empty()) return measures;
  Box box;
  for (const auto& [solid, placement] : body.net) {
    const Transform world = body.frame * placement;
    for (const Vec3& point : solid->mesh.points) box.add(world(point));
  }
  const Totals gross = add_up(body.gross, body.frame);
  const Totals net = add_up(body.net, body.frame);
  if (!std::isfinite(gross.volume + gross.area + net.area + box.diagonal())) {
    return {.quality = {Status::kUnsupported, "a size is out of range"}};
  }
  if (!box.empty()) measures.box = {box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z};
  measures.quality.lower_to(net.quality);
  measures.axis_length = gross.axis_length;
  if (gross.quality.status < Status::kOpen) measures.gross_volume = gross.volume;
  if (body.has_net && net.quality.status < Status::kUnsupported) measures.surface_area = net.area;
  if (body.has_net && net.quality.status < Status::kOpen) measures.volume = net.volume;
  return measures;
}

Mesh world_mesh(const Body& body, bool with_openings_cut) {
  Mesh all;
  for (const auto& [solid, placement] : with_openings_cut ? body.net : body.gross) {
    Mesh placed = solid->mesh;
    placed.transform(body.frame * placement);
    all.append(placed);
  }
  return all;
}

}  // namespace bimq::geometry
