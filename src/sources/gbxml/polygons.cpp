#include "sources/gbxml/polygons.hpp"

#include <cmath>

namespace bimq::gbxml {
namespace {

using geometry::Transform;
using geometry::Vec3;

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

const Node* planar_loop(const Node& owner) {
  const Node* planar = owner.child("PlanarGeometry");
  return planar != nullptr ? planar->child("PolyLoop") : nullptr;
}

}  // namespace

Polygon PolygonReader::scaled(const Node& loop, double scale) {
  points_ = loop.points;
  for (Vec3& point : points_) point *= scale;
  return draft_.keep<Vec3>(points_);
}

Polygon PolygonReader::planar(const Node& owner) {
  const Node* loop = planar_loop(owner);
  return loop != nullptr ? scaled(*loop, units_.scale_of(*owner.child("PlanarGeometry"))) : Polygon();
}

std::span<const Polygon> PolygonReader::shell(const Node& space) {
  const Node* geometry = space.child("ShellGeometry");
  if (geometry == nullptr) return {};
  std::vector<Polygon> faces;
  for (const Node& closed : geometry->children) {
    for (const Node& loop : closed.children) {
      if (!loop.points.empty()) faces.push_back(scaled(loop, units_.scale_of(*geometry)));
    }
  }
  return draft_.keep<Polygon>(faces);
}

// In metres or radians.
double PolygonReader::number(const Node& rectangle, std::string_view name) const {
  const Node* value = rectangle.child(name);
  if (value == nullptr) return kUnknown;
  const double stored = number_in(value->text, name, draft_.facts.name, value->line);
  if (name == "Azimuth" || name == "Tilt") return stored * geometry::kPi / 180;
  return stored * units_.scale_of(value->attribute("unit").empty() ? rectangle : *value);
}

Vec3 PolygonReader::corner_of(const Node& rectangle) const {
  const Node* corner = rectangle.child("CartesianPoint");
  return corner != nullptr ? corner->points.front() * units_.scale_of(rectangle) : Vec3(kUnknown);
}

// Seen from outside: from the bottom left corner, with x to the right and y up the surface.
Transform PolygonReader::frame_of(const Node& surface) const {
  const Node* rectangle = surface.child("RectangularGeometry");
  if (rectangle == nullptr) return {.origin = Vec3(kUnknown)};
  const double azimuth = number(*rectangle, "Azimuth");
  const double tilt = number(*rectangle, "Tilt");
  const Vec3 out(std::sin(azimuth) * std::sin(tilt), std::cos(azimuth) * std::sin(tilt), std::cos(tilt));
  const Vec3 right(-std::cos(azimuth), std::sin(azimuth), 0);
  return {.axes = {right, glm::cross(out, right), out}, .origin = corner_of(*rectangle)};
}

Polygon PolygonReader::placed(const Transform& frame) {
  for (Vec3& point : points_) point = frame(Vec3(point.x, point.y, 0));
  return draft_.keep<Vec3>(points_);
}

Polygon PolygonReader::in_plane(const Node& rectangle, const Transform& frame) {
  if (const Node* loop = rectangle.child("PolyLoop")) {
    points_ = loop->points;
    for (Vec3& point : points_) point *= units_.scale_of(rectangle);
  } else {
    const double width = number(rectangle, "Width");
    const double height = number(rectangle, "Height");
    points_ = {{0, 0, 0}, {width, 0, 0}, {width, height, 0}, {0, height, 0}};
  }
  return placed(frame);
}

Polygon PolygonReader::of_surface(const Node& surface) {
  if (const Polygon polygon = planar(surface); !polygon.empty()) return polygon;
  const Node* rectangle = surface.child("RectangularGeometry");
  return rectangle != nullptr ? in_plane(*rectangle, frame_of(surface)) : Polygon();
}

Polygon PolygonReader::of_opening(const Node& opening, const Node& surface) {
  const std::string_view absolute = opening.attribute("coordinatesAbsolute");
  if (const Polygon polygon = planar(opening); !polygon.empty())
    return absolute == "false" || absolute == "0" ? placed(frame_of(surface)) : polygon;
  const Node* rectangle = opening.child("RectangularGeometry");
  if (rectangle == nullptr) return {};
  Transform frame = frame_of(surface);
  const Vec3 corner = corner_of(*rectangle);
  frame.origin = absolute == "true" || absolute == "1" ? corner : frame(Vec3(corner.x, corner.y, 0));
  return in_plane(*rectangle, frame);
}

}  // namespace bimq::gbxml
