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
  // Rising from first() to last(), close enough for chords.
  [[nodiscard]] std::vector<double> samples() const;

  // De Boor's algorithm, on control(i).
  template <typename Control>
  [[nodiscard]] Weighted evaluate(double t, Control control) const {
    t = std::clamp(t, first(), last());
    const size_t span = span_of(t);
    std::array<Weighted, kHighestDegree + 1> stage{};
    for (size_t at = 0; at <= degree_; ++at) stage[at] = control(span - degree_ + at);
    for (size_t round = 1; round <= degree_; ++round) {
      for (size_t at = degree_; at >= round; --at) {
        const double low = knots_[span - degree_ + at];
        const double high = knots_[span + 1 + at - round];
        stage[at] = glm::mix(stage[at - 1], stage[at], high > low ? (t - low) / (high - low) : 0.0);
      }
    }
    return stage[degree_];
  }

 private:
  static constexpr size_t kHighestDegree = 15;

  [[nodiscard]] size_t span_of(double t) const;

  size_t degree_;
  size_t count_;
  std::vector<double> knots_;
};

inline Vec3 unweighted(const Weighted& point) { return Vec3(point) / point.w; }

// The curve from one parameter to a greater.
Path spline_path(const Knots& knots, std::span<const Weighted> controls, double from, double to);

}  // namespace bimq::geometry
