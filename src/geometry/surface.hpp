#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "geometry/spline.hpp"

namespace bimq::geometry {

// A curved surface, with a chart of it in two parameters.
struct Surface {
  struct Parameter {
    double start = 0;
    double period = 0;          // 0 unless the surface closes on itself this way.
    std::vector<double> steps;  // Rising; where a face is divided. None along a straight line.
  };

  std::array<Parameter, 2> parameters;
  std::function<Vec3(const Vec2& chart)> point_at;
  // NaN for a parameter that has no one value there, as at a pole. `near` is the answer for a neighbour, if known.
  std::function<Vec2(const Vec3& point, const std::optional<Vec2>& near)> chart_of;
};

// About the frame's z axis.
Surface cylinder(const Transform& frame, double radius);
Surface revolved_surface(const Path& generator, const Vec3& axis_point, const Vec3& axis);
Surface extruded_surface(const Path& generator, const Vec3& direction);
// `controls` has a row for each step in u.
Surface spline_surface(const Knots& u, const Knots& v, std::vector<std::vector<Weighted>> controls);

}  // namespace bimq::geometry
