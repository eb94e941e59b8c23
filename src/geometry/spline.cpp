#include "geometry/spline.hpp"

#include "geometry/measures.hpp"

namespace bimq::geometry {

Knots::Knots(size_t degree, std::vector<double> knots, size_t control_count)
    : degree_(degree), count_(control_count), knots_(std::move(knots)) {
  if (degree_ < 1 || degree_ > kHighestDegree || count_ <= degree_ || knots_.size() != count_ + degree_ + 1 ||
      !std::ranges::is_sorted(knots_) || !(first() < last())) {
    throw Unbuildable{"a B-spline's knots do not suit its degree and points"};
  }
}

size_t Knots::span_of(double t) const {
  const std::span<const double> inner = std::span(knots_).subspan(degree_ + 1, count_ - degree_ - 1);
  size_t span = degree_ + (std::ranges::upper_bound(inner, t) - inner.begin());
  while (span > degree_ && knots_[span] == knots_[span + 1]) --span;
  return span;
}

std::vector<double> Knots::samples() const {
  // One span may be a quarter or half of a circle; where there are many, each is short.
  const size_t spans = count_ - degree_;
  const size_t steps = degree_ == 1 ? 1 : std::clamp<size_t>(96 / spans, 3, 24);
  std::vector<double> all = {first()};
  for (size_t span = degree_; span < count_; ++span) {
    for (size_t step = 1; step <= steps && knots_[span] < knots_[span + 1]; ++step) {
      all.push_back(glm::mix(knots_[span], knots_[span + 1], static_cast<double>(step) / static_cast<double>(steps)));
    }
  }
  return all;
}

Path spline_path(const Knots& knots, std::span<const Weighted> controls, double from, double to) {
  Path path{.curved = true, .inexact = true};
  const auto add = [&](double t) {
    path.line_to(unweighted(knots.evaluate(t, [&](size_t at) { return controls[at]; })));
  };
  add(from);
  for (const double t : knots.samples()) {
    if (t > from && t < to) add(t);
  }
  add(to);
  return path;
}

}  // namespace bimq::geometry
