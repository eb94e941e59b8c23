#pragma once

#include <span>
#include <vector>

#include "geometry/path.hpp"

namespace bimq::geometry {

// An area in the plane z = 0.
struct Region {
  std::vector<Path> loops;  // The outline, anticlockwise, and then the holes, clockwise.

  // Closes the loops and turns them the right way. Throws Unbuildable if the outline has no area.
  static Region of(Path outline, std::vector<Path> holes = {});

  void transform(const Transform& transform);
  [[nodiscard]] double area() const;
  [[nodiscard]] double perimeter() const;
  [[nodiscard]] Vec3 centroid() const;
  [[nodiscard]] bool curved() const;
  [[nodiscard]] bool inexact() const;
};

// Each about the origin.
Path rectangle(double width, double depth, double corner_radius = 0);
Path ellipse(double x_radius, double y_radius);

// The band of a given width along an open path.
Path band_along(const Path& centre_line, double width);

// Rolled and folded sections, each about the middle of its bounding box, with the web along y.
struct Flange {
  double width = 0;
  double thickness = 0;
  double root_radius = 0;  // Where it meets the web.
  double edge_radius = 0;
  double slope = 0;  // Radians; its thickness is then that halfway out.
};

struct Web {
  double depth = 0;
  double thickness = 0;
};

Path i_section(const Web& web, const Flange& bottom, const Flange& top);
Path t_section(const Web& web, const Flange& flange, double web_edge_radius, double web_slope);
Path u_section(const Web& web, const Flange& flange);
Path l_section(const Web& web, const Flange& flange);
Path z_section(const Web& web, const Flange& flange);
Path c_section(const Web& web, double width, double lip, double inner_radius);

}  // namespace bimq::geometry
