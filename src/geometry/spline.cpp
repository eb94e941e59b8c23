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

// The recurrence of Cox and de Boor, one degree at a time.
Knots::Basis Knots::basis(double t) const {
  t = std::clamp(t, first(), last());
  const size_t span = span_of(t);
  Basis basis;
  basis.first = span - degree_;
  basis.count = degree_ + 1;
  basis.shares[0] = 1;
  for (size_t degree = 1; degree <= degree_; ++degree) {
    double carried = 0;
    for (size_t at = 0; at < degree; ++at) {
      const double low = knots_[span + 1 + at - degree];
      const double high = knots_[span + 1 + at];
      const double part = basis.shares[at] / (high - low);
      basis.shares[at] = carried + ((high - t) * part);
      carried = (t - low) * part;
    }
    basis.shares[degree] = carried;
  }
  return basis;
}

double turning_of(std::span<const Weighted> controls) {
  double turning = 0;
  std::optional<Vec3> heading;
  for (size_t at = 1; at < controls.size(); ++at) {
    const Vec3 leg = unweighted(controls[at]) - unweighted(controls[at - 1]);
    if (!(glm::length(leg) > kSamePoint)) continue;
    if (heading) turning += std::acos(std::clamp(glm::dot(*heading, unit(leg)), -1.0, 1.0));
    heading = unit(leg);
  }
  return turning;
}

std::vector<double> Knots::samples(double turning) const {
  double spans = 0;
  for (size_t span = degree_; span < count_; ++span) spans += knots_[span] < knots_[span + 1] ? 1 : 0;
  const size_t steps = degree_ == 1 ? 1 : std::max<size_t>(2, chords_for(0, std::min(turning / spans, 2 * kPi)));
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
  const auto add = [&](double t) { path.line_to(unweighted(knots.basis(t).blend(controls))); };
  add(from);
  for (const double t : knots.samples(turning_of(controls))) {
    if (t > from && t < to) add(t);
  }
  add(to);
  return path;
}

}  // namespace bimq::geometry
