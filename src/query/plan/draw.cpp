#include "query/plan/draw.hpp"

#include <algorithm>
#include <map>

#include "query/plan/margins.hpp"

namespace bimq::plans {
namespace {

using geometry::Box;
using geometry::Vec3;

constexpr std::string_view kRoom = "#f6f3ec";
constexpr std::string_view kMatch = "#e8590c";
constexpr std::string_view kRoute = "#1763c6";

// By Layer.
constexpr auto kPens = std::to_array<Pen>({{kPaper, "#7d8590", 0.7},
                                           {kPaper, kFaintInk, 0.7},
                                           {"", kFaintInk, 0.7},
                                           {"#cfe6f5", "#3f7ba3", 0.7},
                                           {"#e3cba5", "#8a6a3b", 0.7},
                                           {kInk, kInk, 0.6},
                                           {kMatch, kMatch, 2, 0.85}});

constexpr double kSurfaceWidth = 3;

// The direction that most walls follow or cross, within 45 degrees of the x axis.
Vec2 main_direction(const Cut& cut) {
  std::map<int64_t, Vec2> sums;
  for (const Feature& feature : cut.features) {
    if (feature.layer != Layer::kWall) continue;
    const bool closed = !feature.outline.rings.empty();
    for (const Polyline& line : closed ? feature.outline.rings : feature.outline.strands) {
      for (size_t at = 0; at < line.size() - (closed ? 0 : 1); ++at) {
        Vec2 edge = line[(at + 1) % line.size()] - line[at];
        if (std::abs(edge.y) > std::abs(edge.x)) edge = {edge.y, -edge.x};
        if (edge.x < 0) edge = -edge;
        if (edge.x > 0) sums.try_emplace(std::llround(edge.y / edge.x * 100), 0).first->second += edge;
      }
    }
  }
  const auto best = std::ranges::max_element(sums, {}, [](const auto& sum) { return glm::length(sum.second); });
  return best != sums.end() ? glm::normalize(best->second) : Vec2(1, 0);
}

template <typename Visit>
void for_each_point(Plan& plan, Visit visit) {
  const auto in_lines = [&](std::vector<Polyline>& lines) {
    for (Polyline& line : lines) std::ranges::for_each(line, visit);
  };
  const auto in_outline = [&](Figure& outline) {
    in_lines(outline.rings);
    in_lines(outline.strands);
  };
  for (Feature& feature : plan.cut.features) in_outline(feature.outline);
  std::ranges::for_each(plan.cut.rooms, in_outline);
  in_lines(plan.route);
}

// Moves the plan from the world to the sheet, square to its edges.
Frame lay_out(Plan& plan) {
  const Vec2 right = main_direction(plan.cut);
  const auto turned = [&](const Vec2& way) { return Vec2(glm::dot(way, right), glm::dot(way, {right.y, -right.x})); };
  Box box;
  for_each_point(plan, [&](Vec2& point) { box.add(Vec3(point = turned(point), 0)); });
  if (box.empty()) box = {Vec3(0), Vec3(10, 2, 0)};
  const Vec2 size = glm::max(Vec2(box.high - box.low), 1.0);
  const double longest = std::max(size.x, size.y);
  const double scale = std::clamp(longest * 36, 960.0, 2400.0) / longest;
  const double width = std::max(size.x * scale, 720.0) + (2 * kMargin);
  const Vec2 corner((width - size.x * scale) / 2, kHeadHeight);
  for_each_point(plan, [&](Vec2& point) { point = (point - Vec2(box.low)) * scale + corner; });
  return {.width = width,
          .foot = kHeadHeight + (size.y * scale),
          .pixels_per_metre = scale,
          .north = turned(plan.true_north.value_or(Vec2(0, 1))),
          .north_is_true = plan.true_north.has_value()};
}

void draw_route(const Polyline& line, Sheet& sheet, std::vector<Box>& obstacles) {
  sheet.draw({.strands = {line}}, {.stroke = kPaper, .width = 6});
  sheet.draw({.strands = {line}}, {.stroke = kRoute, .width = 3});
  sheet.disc(line.front(), 5, {kPaper, kRoute, 2.5});
  sheet.disc(line.back(), 6, {kRoute, kPaper, 1.5});
  for (size_t at = 1; at < line.size(); ++at) {
    const int steps = 1 + static_cast<int>(glm::distance(line[at - 1], line[at]) / 8);
    for (int step = 0; step <= steps; ++step) {
      const Vec2 point = glm::mix(line[at - 1], line[at], static_cast<double>(step) / steps);
      obstacles.push_back({Vec3(point - 6.0, 0), Vec3(point + 6.0, 0)});
    }
  }
}

}  // namespace

Drawn draw(Plan plan) {
  const Frame frame = lay_out(plan);
  Sheet sheet;
  // Large rooms first, since one may hold others.
  std::multimap<double, size_t, std::greater<>> by_area;
  for (size_t at = 0; at < plan.cut.rooms.size(); ++at) by_area.emplace(plan.cut.rooms[at].area(), at);
  for (const auto& [area, at] : by_area)
    sheet.draw(plan.cut.rooms[at], {plan.colouring.rooms.empty() ? kRoom : plan.colouring.rooms[at], "#c4c0b6", 0.5});

  std::vector<Box> obstacles;
  for (const Feature& feature : plan.cut.features) {
    Pen pen = kPens.at(static_cast<size_t>(feature.layer));
    const Box box = feature.outline.box();
    // A match as broad as a room is a wash, so that what is under it still shows, and keeps the legend's colour.
    const bool wash =
        feature.layer == Layer::kMatch && feature.outline.area() > 0.8 * frame.pixels_per_metre * box.diagonal();
    if (wash) pen.opacity = plan.colouring.rooms.empty() ? 0.22 : 0;
    // What has no thickness has no fill to show it.
    if (feature.layer >= Layer::kGlazing && feature.outline.rings.empty()) pen.width = kSurfaceWidth;
    sheet.draw(feature.outline, pen);
    const bool small = std::min(box.high.x - box.low.x, box.high.y - box.low.y) < frame.pixels_per_metre;
    if (!wash && (small || feature.layer == Layer::kStair || feature.layer == Layer::kSwing)) obstacles.push_back(box);
  }
  for (const Polyline& line : plan.route) draw_route(line, sheet, obstacles);
  const size_t unlabelled = write_labels(plan.labels, plan.cut.rooms, obstacles, sheet);

  std::vector<Swatch> legend = plan.colouring.legend;
  if (!legend.empty()) legend.insert(legend.begin(), {"", plan.coloured_by});
  if (!plan.matches.empty()) legend.push_back({kMatch, plan.matches});
  if (!plan.route.empty()) legend.push_back({kRoute, plan.route_name});
  draw_head(plan.title, plan.subtitle, frame, sheet);
  const double height = draw_foot(legend, frame, sheet);
  return {std::move(sheet).finish(plan.title, {frame.width, height}), unlabelled};
}

}  // namespace bimq::plans
