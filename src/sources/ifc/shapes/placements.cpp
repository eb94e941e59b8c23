#include "sources/ifc/shapes/reader.hpp"

namespace bimq::ifc {

using geometry::across;

Transform ShapeReader::axes(const Parameter& reference) {
  if (reference.is_null()) return {};
  Entity entity;
  load(reference, entity);
  if (!entity.is_a("IfcPlacement")) unsupported(entity);
  const Transform usual = entity.is("IfcAxis2PlacementLinear") ? read_station(*this, Nested(*this, entity["Location"]))
                                                               : Transform{.origin = point(entity["Location"])};
  const Vec3 z = direction(entity["Axis"], usual.axes[2]);
  return Transform::frame(usual.origin, z, direction(entity["RefDirection"], usual.axes[0]));
}

// IfcBaseAxis: the second axis keeps the side that it is given on, which is how a mirror image is written.
Transform ShapeReader::transformation(const Parameter& reference) {
  if (reference.is_null()) return {};
  Entity entity;
  load(reference, entity);
  const bool flat = entity.is_a("IfcCartesianTransformationOperator2D");
  const Vec3 z = direction(entity["Axis3"], {0, 0, 1});
  const bool by_second = flat && entity["Axis1"].is_null();
  const Vec3 second = direction(entity["Axis2"], {0, 1, 0});
  const Vec3 x = across(z, by_second ? glm::cross(second, z) : direction(entity["Axis1"], {1, 0, 0}));
  const Vec3 y = glm::cross(z, x) * (!entity["Axis2"].is_null() && glm::dot(glm::cross(z, x), second) < 0 ? -1.0 : 1.0);
  const double scale = entity["Scale"].is_null() ? 1 : number(entity["Scale"]);
  const auto scale_of = [&](schema::Term name) { return entity[name].is_null() ? scale : number(entity[name]); };
  return {.axes = {x * scale, y * scale_of("Scale2"), flat ? z : z * scale_of("Scale3")},
          .origin = point(entity["LocalOrigin"])};
}

// Where two axes of a grid cross, each moved to its left by its offset.
Vec3 ShapeReader::grid_intersection(const Parameter& reference) {
  Entity entity;
  load(reference, entity);
  const Vec3 offsets = coordinates(entity["OffsetDistances"]);
  std::vector<Path> lines;
  entity["IntersectingAxes"].for_each([&](const Parameter& axis_reference) {
    Entity axis;
    load(axis_reference, axis);
    Path line = read_curve(*this, axis["AxisCurve"]);
    if (!flag(axis["SameSense"])) line.reverse();
    const size_t count = line.points.size();
    line = geometry::band_along(line, 2 * offsets[lines.empty() ? 0 : 1]);
    line.points.resize(std::min(count, line.points.size()));
    lines.push_back(std::move(line));
  });
  if (lines.size() != 2) unsupported(entity);
  std::optional<Vec3> best;
  double least_overrun = geometry::kInfinity;
  spend(lines[0].points.size() * lines[1].points.size());
  for (size_t first = 1; first < lines[0].points.size(); ++first) {
    for (size_t second = 1; second < lines[1].points.size(); ++second) {
      const Vec3 a = lines[0].points[first] - lines[0].points[first - 1];
      const Vec3 b = lines[1].points[second] - lines[1].points[second - 1];
      const Vec3 between = lines[1].points[second - 1] - lines[0].points[first - 1];
      const geometry::Vec2 shares =
          geometry::Vec2(glm::cross(between, b).z, glm::cross(between, a).z) / glm::cross(a, b).z;
      const double overrun = glm::distance(shares, glm::clamp(shares, 0.0, 1.0));
      if (!(overrun < least_overrun)) continue;
      least_overrun = overrun;
      best = lines[0].points[first - 1] + a * shares.x + Vec3(0, 0, offsets.z);
    }
  }
  if (!best) unsupported(entity);
  return *best;
}

Transform ShapeReader::object_placement(const Parameter& reference) {
  if (reference.is_null()) return {};
  const Nested entity(*this, reference);
  if (entity.is("IfcLocalPlacement") || entity.is("IfcLinearPlacement")) {
    const Transform own = axes(entity.either("CartesianPosition", "RelativePlacement"));
    return parent_placement(entity["PlacementRelTo"]) * own;
  }
  if (!entity.is("IfcGridPlacement")) unsupported(entity);

  const Vec3 origin = grid_intersection(entity["PlacementLocation"]);
  Vec3 x(1, 0, 0);
  if (const Parameter towards = entity["PlacementRefDirection"]; !towards.is_null()) {
    x = Nested(*this, towards).is("IfcDirection") ? direction(towards, x) : grid_intersection(towards) - origin;
  }
  const Transform grid = entity["PlacementRelTo"].is_null() ? grid_frame(entity["PlacementLocation"])
                                                            : object_placement(entity["PlacementRelTo"]);
  return grid * Transform::frame(origin, {0, 0, 1}, x);
}

Transform ShapeReader::parent_placement(const Parameter& reference) {
  const std::optional<uint64_t> ref = reference.reference();
  if (!ref) return object_placement(reference);
  return keep(placements_, *ref, [&] {
    kept_points_ += 4;
    return object_placement(reference);
  });
}

// Before IFC4X3 a grid placement did not name its grid's: that is the grid which lists its axes.
Transform ShapeReader::grid_frame(const Parameter& intersection) {
  std::optional<uint64_t> axis;
  const Nested crossing(*this, intersection);
  crossing["IntersectingAxes"].for_each([&](const Parameter& reference) { axis = reference.reference(); });
  EntityReader products(document_, document_.index());
  Entity grid;
  std::optional<Transform> frame;
  std::optional<uint64_t> placement;
  for (const step::Listed* listed : document_.listed("IfcGrid")) {
    products.load(*listed, grid);
    bool has_axis = false;
    for (const Parameter& list : {grid["UAxes"], grid["VAxes"], grid["WAxes"]}) {
      list.for_each([&](const Parameter& reference) { has_axis = has_axis || reference.reference() == axis; });
    }
    if (!has_axis) continue;
    // ifcJSON copies axes, so that like grids on several storeys cannot be told apart.
    if (frame && placement != grid["ObjectPlacement"].reference()) unsupported(crossing);
    placement = grid["ObjectPlacement"].reference();
    frame = object_placement(grid["ObjectPlacement"]);
  }
  if (!frame) unsupported(crossing);
  return *frame;
}

}  // namespace bimq::ifc
