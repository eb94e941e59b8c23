#pragma once

#include <algorithm>
#include <array>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "geometry/path.hpp"

namespace bimq::geometry {

// A control point times its weight, and the weight.
using Weighted = glm::dvec4;

// The parameter side of a B-spline.
class Knots {
 public:
  // Each knot as often as its multiplicity. Throws Unbuildable if they do not suit the degree and control points.
  Knots(size_t degree, std::vector<double> knots, size_t control_count);

  [[nodiscard]] double first() const { return knots_[degree_]; }
  [[nodiscard]] double last() const { return knots_[count_]; }
  // Rising from first() to last(), close enough for chords on a curve that turns by that angle in all.
  [[nodiscard]] std::vector<double> samples(double turning) const;

  static constexpr size_t kHighestDegree = 15;

  // The control points that have a say at one parameter, and how much.
  struct Basis {
    size_t first;
    size_t count;
    std::array<double, kHighestDegree + 1> shares;

    [[nodiscard]] Weighted blend(std::span<const Weighted> controls) const {
      Weighted sum(0);
      for (size_t at = 0; at < count; ++at) sum += controls[first + at] * shares[at];
      return sum;
    }
  };
  [[nodiscard]] Basis basis(double t) const;

 private:
  [[nodiscard]] size_t span_of(double t) const;

  size_t degree_;
  size_t count_;
  std::vector<double> knots_;
};

inline Vec3 unweighted(const Weighted& point) { return Vec3(point) / point.w; }

// A curve turns no more than its control points do.
double turning_of(std::span<const Weighted> controls);

// The curve from one parameter to a greater.
Path spline_path(const Knots& knots, std::span<const Weighted> controls, double from, double to);

}  // namespace bimq::geometry
