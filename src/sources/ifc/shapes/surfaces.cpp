#include "sources/ifc/shapes/reader.hpp"

namespace bimq::ifc {
namespace {

using geometry::kPi;

geometry::Surface read_spline_surface(ShapeReader& reader, const Entity& surface) {
  std::vector<Parameter> weights;
  surface["WeightsData"].for_each([&](const Parameter& row) { weights.push_back(row); });
  std::vector<std::vector<geometry::Weighted>> rows;
  surface["ControlPointsList"].for_each([&](const Parameter& row) {
    rows.push_back(read_controls(reader, row, rows.size() < weights.size() ? weights[rows.size()] : Parameter::null()));
    if (rows.back().size() != rows[0].size()) throw Unbuildable{"a B-spline surface's rows differ in length"};
  });
  const geometry::Knots u = read_knots(surface["UDegree"], surface["UMultiplicities"], surface["UKnots"], rows.size());
  const geometry::Knots v =
      read_knots(surface["VDegree"], surface["VMultiplicities"], surface["VKnots"], rows[0].size());
  return spline_surface(u, v, std::move(rows));
}

}  // namespace

std::optional<geometry::Surface> read_surface(ShapeReader& reader, const Parameter& reference) {
  const ShapeReader::Nested surface(reader, reference);
  if (surface.is("IfcPlane")) return std::nullopt;
  if (!surface["BasisSurface"].is_null()) return read_surface(reader, surface["BasisSurface"]);
  if (surface.is_a("IfcBSplineSurface")) return read_spline_surface(reader, surface);

  const Transform frame = reader.axes(surface["Position"]);
  if (surface.is("IfcCylindricalSurface")) return geometry::cylinder(frame, reader.length(surface["Radius"]));
  Path generator;
  if (surface.is("IfcSphericalSurface") || surface.is("IfcToroidalSurface")) {
    const double radius = reader.length(surface.either("Radius", "MinorRadius"));
    const Vec3 centre = frame({reader.length_or(surface["MajorRadius"], 0), 0, 0});
    generator.add_arc({centre, frame.axes[0] * radius, frame.axes[2] * radius}, -kPi / 2,
                      surface.is("IfcSphericalSurface") ? kPi : 2 * kPi);
    return revolved_surface(generator, frame.origin, frame.axes[2]);
  }
  if (!surface.is_a("IfcSweptSurface")) unsupported(surface);
  generator = read_profile_curve(reader, surface["SweptCurve"]);
  generator.transform(frame);
  if (surface.is("IfcSurfaceOfLinearExtrusion")) {
    return extruded_surface(generator, frame.axes * reader.direction(surface["ExtrudedDirection"], {0, 0, 1}));
  }
  const Transform axis = frame * reader.axes(surface["AxisPosition"]);
  return revolved_surface(generator, axis.origin, axis.axes[2]);
}

}  // namespace bimq::ifc
