#include "geometry/surface.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "geometry/measures.hpp"

namespace bimq::geometry {
namespace {

Surface::Parameter whole_turn(double radius) {
  Surface::Parameter turn{.period = 2 * kPi, .steps = std::vector<double>(chords_for(radius, 2 * kPi) + 1)};
  for (size_t at = 0; at < turn.steps.size(); ++at)
    turn.steps[at] = 2 * kPi * static_cast<double>(at) / static_cast<double>(turn.steps.size() - 1);
  return turn;
}

Surface::Parameter along(const Path& path) {
  Surface::Parameter parameter{.steps = std::vector<double>(path.points.size())};
  std::iota(parameter.steps.begin(), parameter.steps.end(), 0);
  if (glm::distance(path.at(0), path.points.back()) < 10 * kSamePoint) parameter.period = parameter.steps.back();
  return parameter;
}

// Gauss-Newton, within the chart's bounds.
Vec2 refine(const std::function<Vec3(const Vec2&)>& point_at, const Vec3& point, Vec2 chart, const Vec2& low,
            const Vec2& high) {
  for (int round = 0; round < 12; ++round) {
    const Vec3 here = point_at(chart);
    const Vec2 step = (high - low) * glm::mix(Vec2(1e-6), Vec2(-1e-6), glm::greaterThan(chart, (low + high) / 2.0));
    const Vec3 du = (point_at(chart + Vec2(step.x, 0)) - here) / step.x;
    const Vec3 dv = (point_at(chart + Vec2(0, step.y)) - here) / step.y;
    const double uu = glm::dot(du, du);
    const double uv = glm::dot(du, dv);
    const double vv = glm::dot(dv, dv);
    const double determinant = (uu * vv) - (uv * uv);
    if (!(determinant > 1e-14 * uu * vv)) break;
    const Vec2 miss(glm::dot(point - here, du), glm::dot(point - here, dv));
    const Vec2 next =
        glm::clamp(chart + Vec2((vv * miss.x) - (uv * miss.y), (uu * miss.y) - (uv * miss.x)) / determinant, low, high);
    if (glm::length((std::exchange(chart, next) - next) / (high - low)) < 1e-7) break;
  }
  return chart;
}

}  // namespace

Surface cylinder(const Transform& frame, double radius) {
  return {
      .parameters = {Surface::Parameter{.period = 2 * kPi}},  // Its faces' own edges divide it finely enough.
      .point_at =
          [=](const Vec2& chart) { return frame({radius * std::cos(chart.x), radius * std::sin(chart.x), chart.y}); },
      .chart_of =
          [back = frame.inverse()](const Vec3& point, const std::optional<Vec2>&) {
            const Vec3 local = back(point);
            return Vec2(std::atan2(local.y, local.x), local.z);
          }};
}

Surface revolved_surface(const Path& generator, const Vec3& axis_point, const Vec3& axis) {
  const auto radius_of = [&](const Vec3& point) { return glm::length(glm::cross(point - axis_point, axis)); };
  if (generator.points.empty()) throw Unbuildable{"a curve has no length"};
  const Vec3 widest = *std::ranges::max_element(generator.points, {}, radius_of);
  const Transform frame = Transform::frame(axis_point, axis, unit(widest - axis_point));
  const Transform back = frame.inverse();
  Path meridian;
  for (const Vec3& point : generator.points) meridian.line_to({back(point).x, 0, back(point).z});
  return {.parameters = {whole_turn(radius_of(widest)), along(meridian)},
          .point_at =
              [=](const Vec2& chart) {
                const Vec3 flat = meridian.at(chart.y);
                return frame({flat.x * std::cos(chart.x), flat.x * std::sin(chart.x), flat.z});
              },
          .chart_of =
              [=](const Vec3& point, const std::optional<Vec2>&) {
                const Vec3 local = back(point);
                const double radius = glm::length(Vec2(local));
                return Vec2(radius > 10 * kSamePoint ? std::atan2(local.y, local.x) : NAN,
                            meridian.position_nearest({radius, 0, local.z}));
              }};
}

Surface extruded_surface(const Path& generator, const Vec3& direction) {
  const auto flattened = [=](const Vec3& point) { return point - direction * glm::dot(point, direction); };
  Path section;
  for (const Vec3& point : generator.points) section.line_to(flattened(point));
  return {.parameters = {Surface::Parameter{.period = along(section).period}},
          .point_at = [=](const Vec2& chart) { return section.at(chart.x) + direction * chart.y; },
          .chart_of =
              [=](const Vec3& point, const std::optional<Vec2>&) {
                return Vec2(section.position_nearest(flattened(point)), glm::dot(point, direction));
              }};
}

Surface spline_surface(const Knots& u, const Knots& v, std::vector<std::vector<Weighted>> controls) {
  Vec2 turning(0);
  std::vector<Weighted> column(controls.size());
  for (const std::vector<Weighted>& row : controls) turning.y = std::max(turning.y, turning_of(row));
  for (size_t at = 0; at < controls[0].size(); ++at) {
    std::ranges::transform(controls, column.begin(), [&](const std::vector<Weighted>& row) { return row[at]; });
    turning.x = std::max(turning.x, turning_of(column));
  }
  Surface surface{.parameters = {{{.start = u.first(), .steps = u.samples(turning.x)},
                                  {.start = v.first(), .steps = v.samples(turning.y)}}}};
  surface.point_at = [u, v, rows = std::move(controls)](const Vec2& chart) {
    const Knots::Basis across_rows = u.basis(chart.x);
    const Knots::Basis along_row = v.basis(chart.y);
    Weighted sum(0);
    for (size_t at = 0; at < across_rows.count; ++at)
      sum += along_row.blend(rows[across_rows.first + at]) * across_rows.shares[at];
    return unweighted(sum);
  };
  const Vec2 low(u.first(), v.first());
  const Vec2 high(u.last(), v.last());
  const Vec2 middle = glm::mix(low, high, 0.4);
  const auto same = [&](const Vec2& a, const Vec2& b) {
    return glm::distance(surface.point_at(a), surface.point_at(b)) < 1e-5;
  };
  if (same({low.x, middle.y}, {high.x, middle.y})) surface.parameters[0].period = high.x - low.x;
  if (same({middle.x, low.y}, {middle.x, high.y})) surface.parameters[1].period = high.y - low.y;

  constexpr int kSeeds = 12;
  std::vector<std::pair<Vec2, Vec3>> seeds;
  for (int at = 0; at < kSeeds * kSeeds; ++at) {
    const int row = at / kSeeds;
    const Vec2 chart = glm::mix(low, high, (Vec2(row, at % kSeeds) + 0.5) / double{kSeeds});
    seeds.emplace_back(chart, surface.point_at(chart));
  }
  surface.chart_of = [=, point_at = surface.point_at](const Vec3& point, const std::optional<Vec2>& near) {
    if (near) {
      const Vec2 chart = refine(point_at, point, glm::clamp(*near, low, high), low, high);
      if (glm::distance(point_at(chart), point) < 1e-4) return chart;
    }
    const auto nearest =
        std::ranges::min_element(seeds, {}, [&](const auto& seed) { return glm::distance(seed.second, point); });
    return refine(point_at, point, nearest->first, low, high);
  };
  return surface;
}

}  // namespace bimq::geometry
