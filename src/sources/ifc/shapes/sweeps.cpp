#include "geometry/sweeps.hpp"

#include "sources/ifc/shapes/reader.hpp"

namespace bimq::ifc {
namespace {

using geometry::Region;

Solid read_swept_disk(ShapeReader& reader, const Entity& item) {
  Path path = read_directrix(reader, item);
  if (const double fillet = reader.length_or(item["FilletRadius"], 0); fillet > 0 && !path.curved) {
    std::vector<geometry::Corner> corners;
    for (const Vec3& point : path.points) corners.push_back({point, fillet});
    path = rounded(corners, false);
  }
  const double outer = reader.length(item["Radius"]);
  const double inner = reader.length_or(item["InnerRadius"], 0);
  return sweep(Region::of(geometry::ellipse(outer, outer),
                          inner > 0 ? std::vector{geometry::ellipse(inner, inner)} : std::vector<Path>()),
               path);
}

// The profile's x axis is the fixed reference, or the normal of the surface that the path lies in.
geometry::SideRule read_side_rule(ShapeReader& reader, const Entity& item) {
  const auto always = [](const Vec3& side) { return [side](const Vec3&, const Vec3&) { return side; }; };
  if (!item["FixedReference"].is_null()) return always(reader.direction(item["FixedReference"], {0, 0, 1}));
  std::optional<geometry::Surface> surface = read_surface(reader, item["ReferenceSurface"]);
  if (!surface) {
    Entity plane;
    reader.load(item["ReferenceSurface"], plane);
    while (!plane.is("IfcPlane")) reader.load(plane["BasisSurface"], plane);
    return always(reader.axes(plane["Position"]).axes[2]);
  }
  return [surface = std::move(*surface)](const Vec3& point, const Vec3&) {
    const geometry::Vec2 chart = surface.chart_of(point, std::nullopt);
    const auto slope = [&](const geometry::Vec2& step) {
      return surface.point_at(chart + step) - surface.point_at(chart - step);
    };
    return geometry::unit(glm::cross(slope({1e-4, 0}), slope({0, 1e-4})));
  };
}

Solid sweep_region(ShapeReader& reader, const Entity& item, const Region& region, const Region* end) {
  if (item.is_a("IfcExtrudedAreaSolid")) {
    const Vec3 travel = reader.direction(item["ExtrudedDirection"], {0, 0, 1}) * reader.length(item["Depth"]);
    return end != nullptr ? extrude_tapered(region, *end, travel) : extrude(region, travel);
  }
  if (item.is_a("IfcRevolvedAreaSolid")) {
    const Transform axis = reader.axes(item["Axis"]);
    return revolve(region, end, axis.origin, axis.axes[2], reader.angle(item["Angle"]));
  }
  return sweep(region, read_directrix(reader, item), read_side_rule(reader, item));
}

}  // namespace

std::vector<Solid> read_sweep(ShapeReader& reader, const Entity& item) {
  if (item.is_a("IfcSweptDiskSolid")) return {read_swept_disk(reader, item)};
  const std::vector<Region> regions = read_profile(reader, item["SweptArea"]);
  const std::vector<Region> ends =
      item["EndSweptArea"].is_null() ? std::vector<Region>() : read_profile(reader, item["EndSweptArea"]);
  const Transform position = reader.axes(item["Position"]);
  std::vector<Solid> solids;
  for (size_t at = 0; at < regions.size(); ++at) {
    solids.emplace_back(sweep_region(reader, item, regions[at], at < ends.size() ? &ends[at] : nullptr))
        .transform(position);
    reader.spend(solids.back().mesh.points.size());
    if (at > 0) solids.back().axis = Vec3(0);  // The parts of one profile run side by side.
  }
  return solids;
}

// A road's layer: upright cross sections at distances along a curve, with x to the left. One solid for each stretch.
std::vector<Solid> read_sectioned_solid(ShapeReader& reader, const Entity& item) {
  std::vector<Region> sections;
  item["CrossSections"].for_each([&](const Parameter& profile) {
    std::ranges::move(read_profile(reader, profile), std::back_inserter(sections));
  });
  std::vector<double> stations;
  item["CrossSectionPositions"].for_each([&](const Parameter& reference) {
    const ShapeReader::Nested placement(reader, reference);
    const ShapeReader::Nested station(reader, placement["Location"]);
    if (!placement["Axis"].is_null() || !placement["RefDirection"].is_null() || stations.size() == sections.size())
      unsupported(item);
    sections[stations.size()].transform(
        {.origin = {reader.length_or(station["OffsetLateral"], 0), reader.length_or(station["OffsetVertical"], 0), 0}});
    stations.push_back(reader.length(station["DistanceAlong"]));
  });
  if (stations.size() != sections.size() || stations.size() < 2) unsupported(item);
  const std::shared_ptr<const Alignment> directrix = reader.alignment(item["Directrix"]);
  const auto left = [](const Vec3&, const Vec3& tangent) { return glm::cross(Vec3(0, 0, 1), tangent); };
  std::vector<Solid> solids;
  for (size_t at = 1; at < stations.size(); ++at) {
    solids.push_back(sweep(sections[at - 1], directrix->between(stations[at - 1], stations[at]), left, &sections[at]));
    reader.spend(solids.back().mesh.points.size());
  }
  return solids;
}

Solid read_primitive(ShapeReader& reader, const Entity& item) {
  Solid solid;
  if (item.is("IfcSphere")) {
    solid = geometry::sphere(reader.length(item["Radius"]));
  } else {
    Region base;
    if (const Parameter radius = item.either("Radius", "BottomRadius"); !radius.is_null()) {
      base = Region::of(geometry::ellipse(reader.length(radius), reader.length(radius)));
    } else {
      base = Region::of(geometry::rectangle(reader.length(item["XLength"]), reader.length(item["YLength"])));
    }
    const double height = reader.length(item.either("Height", "ZLength"));
    solid =
        item.is("IfcBlock") || item.is("IfcRightCircularCylinder") ? extrude(base, {0, 0, height}) : cone(base, height);
    // A block and a pyramid stand with a corner at the origin.
    solid.transform(
        {.origin = Vec3(reader.length_or(item["XLength"], 0), reader.length_or(item["YLength"], 0), 0) / 2.0});
  }
  solid.transform(reader.axes(item["Position"]));
  return solid;
}

}  // namespace bimq::ifc
