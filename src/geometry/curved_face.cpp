#include "geometry/curved_face.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/trapezoids.hpp"

namespace bimq::geometry {
namespace {

// Works in the chart: x is the parameter that the face is cut across, and may wrap round; y is the other.
class Tessellator {
 public:
  Tessellator(const Mesh& edges, std::span<const Mesh::Loop> face, const Surface& surface) : surface_(surface) {
    Vec2 wraps(0);
    for (const Mesh::Loop& loop : face) wraps += glm::abs(trace(edges, loop));
    if (wraps.y > 0 && wraps.x == 0) {
      swapped_ = true;
      for (Chord& chord : chords_)
        chord = {{chord.from.y, chord.from.x}, {chord.to.y, chord.to.x}, chord.start, chord.end};
    }
    close_at_pole();
    fold_into_one_period();
  }

  void add_to(Mesh& out) const {
    std::vector<double> cuts = across().steps;
    if (!cuts.empty() && !upward().steps.empty() && upward().steps.size() <= 2)
      cuts.clear();  // Ruled: the edges suffice.
    const std::vector<Trapezoid> pieces = trapezoids(chords_, &cuts);
    // An anticlockwise outline runs to the right along its floor.
    double anticlockwise = 0;
    for (const Trapezoid& piece : pieces) {
      anticlockwise += std::copysign(piece.right - piece.left, piece.floor->to.x - piece.floor->from.x);
    }
    const size_t first = out.loops.size();
    for (const Trapezoid& piece : pieces) add_strip(piece, out);
    for (size_t at = first; at < out.loops.size() && anticlockwise < 0; ++at) out.reverse(out.loops[at]);
  }

 private:
  [[nodiscard]] const Surface::Parameter& across() const { return surface_.parameters[swapped_ ? 1 : 0]; }
  [[nodiscard]] const Surface::Parameter& upward() const { return surface_.parameters[swapped_ ? 0 : 1]; }

  static double within_period(const Surface::Parameter& parameter, double value) {
    return parameter.period > 0 ? value - (parameter.period * std::floor((value - parameter.start) / parameter.period))
                                : value;
  }

  [[nodiscard]] Vec3 point_at(double x, double y) const {
    const Vec2 chart(within_period(across(), x), within_period(upward(), y));
    return surface_.point_at(swapped_ ? Vec2(chart.y, chart.x) : chart);
  }

  [[nodiscard]] Vec2 nearest_turn(Vec2 chart, const Vec2& near) const {
    for (int axis = 0; axis < 2; ++axis) {
      const double period = surface_.parameters.at(axis).period;
      if (period > 0) chart[axis] -= period * std::round((chart[axis] - near[axis]) / period);
    }
    return chart;
  }

  // Adds a loop's chords with no jump at a seam. Returns how far its end is from its start in the chart.
  Vec2 trace(const Mesh& edges, const Mesh::Loop& loop) {
    std::vector<std::pair<Vec2, Vec3>> stops;
    std::optional<Vec2> near;
    for (const uint32_t corner : edges.corners_of(loop)) {
      const Vec2 chart = stops.emplace_back(surface_.chart_of(edges.points[corner], near), edges.points[corner]).first;
      if (!std::isnan(chart.x)) near = chart;
    }
    if (!near) return Vec2(0);
    std::ranges::rotate(stops, std::ranges::find_if(stops, [](const auto& stop) { return !std::isnan(stop.first.x); }));
    stops.push_back(stops[0]);
    const Vec2 start = chords_.empty() ? stops[0].first : nearest_turn(stops[0].first, chords_[0].from);
    const size_t first = chords_.size();
    Chord chord{.to = start, .end = stops[0].second};
    const auto go_to = [&](const Vec2& chart, const Vec3& point) {
      chords_.push_back(chord = {chord.to, nearest_turn(chart, chord.to), chord.end, point});
    };
    std::optional<size_t> pole;
    for (size_t at = 1; at < stops.size(); ++at) {
      const auto& [chart, point] = stops[at];
      if (!std::isnan(chart.x)) {
        go_to(chart, point);
      } else if (!std::isnan(stops[at + 1].first.x)) {
        // A pole is a whole side of the chart: arrive at one end of it and leave from the other.
        go_to({chord.to.x, chart.y}, point);
        pole = chords_.size();
        go_to({stops[at + 1].first.x, chart.y}, point);
      }
    }
    Vec2 gap = chord.to - start;
    if (pole && *pole >= first) {  // Which way round the pole is told by the loop having to close.
      chords_[*pole].to.x -= gap.x;
      for (Chord& later : std::span(chords_).subspan(*pole + 1))
        later = {later.from - Vec2(gap.x, 0), later.to - Vec2(gap.x, 0), later.start, later.end};
      gap.x = 0;
    }
    return glm::mix(gap, Vec2(0), glm::lessThan(glm::abs(gap), Vec2(1e-6)));
  }

  // One loop round the axis, and no other, bounds a cap. It reaches to the end of the surface that is a point.
  void close_at_pole() {
    double travel = 0;
    for (const Chord& chord : chords_) travel += chord.to.x - chord.from.x;
    const double period = across().period;
    if (period == 0 || std::lround(travel / period) % 2 == 0 || upward().steps.empty() || upward().period > 0) return;
    const auto is_pole = [&](double y) { return glm::distance(point_at(0, y), point_at(period / 2, y)) < 1e-5; };
    const double low = upward().steps.front();
    const double high = upward().steps.back();
    const double y = is_pole(high) && (travel > 0 || !is_pole(low)) ? high : low;
    chords_.push_back({{across().start + travel, y}, {across().start, y}, point_at(0, y), point_at(0, y)});
  }

  void fold_into_one_period() {
    const double period = across().period;
    if (period == 0) return;
    std::vector<Chord> folded;
    for (const Chord& chord : chords_) {
      const double left = std::min(chord.from.x, chord.to.x);
      const double right = std::max(chord.from.x, chord.to.x);
      if (!(right - left > 0 && right - left < 4 * period)) continue;
      for (double shift = left - within_period(across(), left); shift + across().start < right; shift += period) {
        const double from = std::clamp(chord.from.x, shift + across().start, shift + across().start + period);
        const double to = std::clamp(chord.to.x, shift + across().start, shift + across().start + period);
        folded.push_back(
            {{from - shift, chord.y_at(from)}, {to - shift, chord.y_at(to)}, chord.point_at(from), chord.point_at(to)});
      }
    }
    chords_ = std::move(folded);
  }

  // One upright side of a piece, from its floor to its ceiling, with a point at each of the surface's steps.
  [[nodiscard]] std::vector<std::pair<double, Vec3>> side(const Trapezoid& piece, double x) const {
    const double low = piece.floor->y_at(x);
    const double high = piece.ceiling->y_at(x);
    std::vector<std::pair<double, Vec3>> stops = {{low, piece.floor->point_at(x)}};
    const double first_shift = low - within_period(upward(), low);
    for (int turn = 0; turn < (upward().period > 0 ? 2 : 1); ++turn) {
      for (const double step : upward().steps) {
        const double y = step + first_shift + (turn * upward().period);
        if (y > stops.back().first + 1e-7 && y < high - 1e-7) stops.emplace_back(y, point_at(x, y));
      }
    }
    stops.emplace_back(high, piece.ceiling->point_at(x));
    return stops;
  }

  void add_strip(const Trapezoid& piece, Mesh& out) const {
    if (upward().steps.size() <= 2) {
      out.add_polygon(std::array{piece.floor->point_at(piece.left), piece.floor->point_at(piece.right),
                                 piece.ceiling->point_at(piece.right), piece.ceiling->point_at(piece.left)});
      return;
    }
    const auto left = side(piece, piece.left);
    const auto right = side(piece, piece.right);
    for (size_t on_left = 0, on_right = 0; on_left + 1 < left.size() || on_right + 1 < right.size();) {
      const Vec3 a = left[on_left].second;
      const Vec3 b = right[on_right].second;
      const bool up_left = on_right + 1 == right.size() ||
                           (on_left + 1 < left.size() && left[on_left + 1].first <= right[on_right + 1].first);
      out.add_polygon(std::array{a, b, up_left ? left[++on_left].second : right[++on_right].second});
    }
  }

  const Surface& surface_;
  std::vector<Chord> chords_;
  bool swapped_ = false;
};

}  // namespace

void add_curved_face(const Mesh& edges, std::span<const Mesh::Loop> face, const Surface& surface, Mesh& out) {
  Tessellator(edges, face, surface).add_to(out);
}

}  // namespace bimq::geometry
