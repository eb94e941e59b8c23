#pragma once

#include "sources/gbxml/fields.hpp"

namespace bimq::gbxml {

// In metres and world coordinates. It lives as long as the model. Points that are not known are NaN.
using Polygon = std::span<const geometry::Vec3>;

// Reads the polygons of spaces, surfaces and openings. Each is empty if the file gives none.
class PolygonReader {
 public:
  PolygonReader(Draft& draft, const Units& units) : draft_(draft), units_(units) {}

  // A PlanarGeometry's.
  Polygon planar(const Node& owner);
  // A ShellGeometry's.
  std::span<const Polygon> shell(const Node& space);
  // These two fall back on the RectangularGeometry.
  Polygon of_surface(const Node& surface);
  Polygon of_opening(const Node& opening, const Node& surface);

 private:
  Polygon scaled(const Node& loop, double scale);
  [[nodiscard]] double number(const Node& rectangle, std::string_view name) const;
  [[nodiscard]] geometry::Vec3 corner_of(const Node& rectangle) const;
  [[nodiscard]] geometry::Transform frame_of(const Node& surface) const;
  Polygon in_plane(const Node& rectangle, const geometry::Transform& frame);
  Polygon placed(const geometry::Transform& frame);

  Draft& draft_;
  const Units& units_;
  std::vector<geometry::Vec3> points_;
};

}  // namespace bimq::gbxml
