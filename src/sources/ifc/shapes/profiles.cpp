#include "sources/ifc/shapes/reader.hpp"

namespace bimq::ifc {
namespace {

using geometry::Flange;
using geometry::Region;
using geometry::Web;

Path read_i_section(const ShapeReader& reader, const Entity& profile) {
  const Web web{reader.length(profile["OverallDepth"]), reader.length(profile["WebThickness"])};
  const Flange bottom{.width = reader.length(profile.either("OverallWidth", "BottomFlangeWidth")),
                      .thickness = reader.length(profile.either("FlangeThickness", "BottomFlangeThickness")),
                      .root_radius = reader.length_or(profile.either("FilletRadius", "BottomFlangeFilletRadius"), 0),
                      .edge_radius = reader.length_or(profile.either("FlangeEdgeRadius", "BottomFlangeEdgeRadius"), 0),
                      .slope = reader.angle(profile.either("FlangeSlope", "BottomFlangeSlope"))};
  if (profile["TopFlangeWidth"].is_null()) return i_section(web, bottom, bottom);
  return i_section(web, bottom,
                   {.width = reader.length(profile["TopFlangeWidth"]),
                    .thickness = reader.length_or(profile["TopFlangeThickness"], bottom.thickness),
                    .root_radius = reader.length_or(profile["TopFlangeFilletRadius"], 0),
                    .edge_radius = reader.length_or(profile["TopFlangeEdgeRadius"], 0),
                    .slope = reader.angle(profile["TopFlangeSlope"])});
}

Path read_section(const ShapeReader& reader, const Entity& profile) {
  if (profile.is_a("IfcIShapeProfileDef") || profile.is("IfcAsymmetricIShapeProfileDef"))
    return read_i_section(reader, profile);
  if (profile["Depth"].is_null()) unsupported(profile);
  const double depth = reader.length(profile["Depth"]);
  if (profile.is("IfcCShapeProfileDef")) {
    return geometry::c_section({depth, reader.length(profile["WallThickness"])}, reader.length(profile["Width"]),
                               reader.length(profile["Girth"]), reader.length_or(profile["InternalFilletRadius"], 0));
  }
  const Web web{depth, reader.length(profile.either("WebThickness", "Thickness"))};
  const Flange flange{.width = reader.length_or(profile.either("FlangeWidth", "Width"), depth),
                      .thickness = reader.length(profile.either("FlangeThickness", "Thickness")),
                      .root_radius = reader.length_or(profile["FilletRadius"], 0),
                      .edge_radius = reader.length_or(profile.either("EdgeRadius", "FlangeEdgeRadius"), 0),
                      .slope = reader.angle(profile.either("FlangeSlope", "LegSlope"))};
  if (profile.is("IfcLShapeProfileDef")) return l_section(web, flange);
  if (profile.is("IfcUShapeProfileDef")) return u_section(web, flange);
  if (profile.is("IfcZShapeProfileDef")) return z_section(web, flange);
  return t_section(web, flange, reader.length_or(profile["WebEdgeRadius"], 0), reader.angle(profile["WebSlope"]));
}

Path read_trapezium(const ShapeReader& reader, const Entity& profile) {
  const double half = reader.length(profile["BottomXDim"]) / 2;
  const double y = reader.length(profile["YDim"]) / 2;
  const double top_left = reader.length(profile["TopXOffset"]) - half;
  return {.points = {
              {-half, -y, 0}, {half, -y, 0}, {top_left + reader.length(profile["TopXDim"]), y, 0}, {top_left, y, 0}}};
}

Region read_parameterized(const ShapeReader& reader, const Entity& profile) {
  const double wall = reader.length_or(profile["WallThickness"], 0);
  std::vector<Path> holes;
  if (profile.is_a("IfcRectangleProfileDef")) {
    const double x = reader.length(profile["XDim"]);
    const double y = reader.length(profile["YDim"]);
    if (wall > 0 && 2 * wall < std::min(x, y)) {
      holes.push_back(
          geometry::rectangle(x - (2 * wall), y - (2 * wall), reader.length_or(profile["InnerFilletRadius"], 0)));
    }
    return Region::of(
        geometry::rectangle(x, y, reader.length_or(profile.either("RoundingRadius", "OuterFilletRadius"), 0)), holes);
  }
  if (profile.is_a("IfcCircleProfileDef")) {
    const double radius = reader.length(profile["Radius"]);
    if (wall > 0 && wall < radius) holes.push_back(geometry::ellipse(radius - wall, radius - wall));
    return Region::of(geometry::ellipse(radius, radius), holes);
  }
  if (profile.is("IfcEllipseProfileDef"))
    return Region::of(geometry::ellipse(reader.length(profile["SemiAxis1"]), reader.length(profile["SemiAxis2"])));
  return Region::of(profile.is("IfcTrapeziumProfileDef") ? read_trapezium(reader, profile)
                                                         : read_section(reader, profile));
}

Transform derivation(ShapeReader& reader, const Entity& profile) {
  return profile.is("IfcMirroredProfileDef") ? Transform{.axes = {-1, 0, 0, 0, 1, 0, 0, 0, 1}}
                                             : reader.transformation(profile["Operator"]);
}

}  // namespace

std::vector<Region> read_profile(ShapeReader& reader, const Parameter& reference) {
  const ShapeReader::Nested profile(reader, reference);
  std::vector<Region> regions;
  if (profile.is_a("IfcParameterizedProfileDef")) {
    regions.emplace_back(read_parameterized(reader, profile)).transform(reader.axes(profile["Position"]));
  } else if (profile.is_a("IfcArbitraryClosedProfileDef")) {
    std::vector<Path> holes;
    profile["InnerCurves"].for_each([&](const Parameter& curve) { holes.push_back(read_curve(reader, curve)); });
    regions.push_back(Region::of(read_curve(reader, profile["OuterCurve"]), std::move(holes)));
  } else if (profile.is("IfcCenterLineProfileDef")) {
    regions.push_back(
        Region::of(band_along(read_curve(reader, profile["Curve"]), reader.length(profile["Thickness"]))));
  } else if (profile.is_a("IfcDerivedProfileDef")) {
    regions = read_profile(reader, profile["ParentProfile"]);
    for (Region& region : regions) region.transform(derivation(reader, profile));
  } else if (profile.is("IfcCompositeProfileDef")) {
    profile["Profiles"].for_each(
        [&](const Parameter& part) { std::ranges::move(read_profile(reader, part), std::back_inserter(regions)); });
  }
  if (regions.empty()) unsupported(profile);
  return regions;
}

Path read_profile_curve(ShapeReader& reader, const Parameter& reference) {
  const ShapeReader::Nested profile(reader, reference);
  if (const Parameter curve = profile.either("Curve", "OuterCurve"); !curve.is_null()) return read_curve(reader, curve);
  Path outline = read_profile(reader, reference)[0].loops[0];
  outline.line_to(Vec3(outline.points[0]));
  return outline;
}

}  // namespace bimq::ifc
