#include "query/plan/margins.hpp"

namespace bimq::plans {
namespace {

void draw_north(const Frame& frame, Sheet& sheet) {
  const Vec2 centre(frame.width - kMargin - 32, 56);
  const Vec2 along = frame.north * 18.0;
  const Vec2 aside = Vec2(-along.y, along.x) * 0.42;
  sheet.disc(centre, 18, {.stroke = kFaintInk});
  for (const double side : {-1, 1}) {
    sheet.draw({.rings = {{centre + along, centre - along * 0.75 + aside * side, centre - along * 0.35}}},
               {side < 0 ? kInk : kPaper, kInk});
  }
  sheet.write("N", centre + along * 1.5 + Vec2(0, 4.5), {.bold = true, .centred = true});
  if (!frame.north_is_true)
    sheet.write("project north", centre + Vec2(0, 46), {.size = 10, .colour = kFaintInk, .centred = true});
}

void draw_scale(const Vec2& corner, const Frame& frame, Sheet& sheet) {
  constexpr int kSteps = 5;
  double step = 0.1;
  for (int round = 0; step * frame.pixels_per_metre < 32; ++round) step *= round % 3 == 1 ? 2.5 : 2;
  const double width = step * frame.pixels_per_metre;
  for (int at = 0; at <= kSteps; ++at) {
    const Vec2 start = corner + Vec2(at * width, 0);
    if (at < kSteps) sheet.rectangle(start, {width, 5}, {at % 2 == 0 ? kInk : kPaper, kInk});
    sheet.write(fmt::format("{:g}{}", at * step, at == kSteps ? " m" : ""), start + Vec2(0, 20),
                {.size = 11, .colour = kFaintInk, .centred = true});
  }
}

}  // namespace

void draw_head(std::string_view title, std::string_view subtitle, const Frame& frame, Sheet& sheet) {
  const auto fitting = [&](std::string_view text, double size) {
    return std::min(size, (frame.width - 2 * kMargin - 100) / (1.15 * text_width(text, 1) + 1));
  };
  sheet.write(title, {kMargin, 58}, {.size = fitting(title, 26), .bold = true});
  sheet.write(subtitle, {kMargin, 82}, {.size = fitting(subtitle, 13), .colour = kFaintInk});
  draw_north(frame, sheet);
}

double draw_foot(std::span<const Swatch> legend, const Frame& frame, Sheet& sheet) {
  draw_scale({kMargin, frame.foot + 32}, frame, sheet);
  Vec2 at(kMargin, frame.foot + (legend.empty() ? 52 : 86));
  for (const Swatch& swatch : legend) {
    const bool heading = swatch.colour.empty();
    const std::string text = shortened(swatch.meaning, 80);
    const double width = (text_width(text, 12) * (heading ? 1.15 : 1)) + (heading ? 0 : 22);
    if (at.x > kMargin && at.x + width > frame.width - kMargin) at = {kMargin, at.y + 24};
    if (!heading) sheet.rectangle(at - Vec2(0, 12), {15, 15}, {swatch.colour, kFaintInk, 0.5});
    sheet.write(text, at + Vec2(heading ? 0 : 22, 0), {.bold = heading});
    at.x += width + 20;
  }
  return at.y + 32;
}

}  // namespace bimq::plans
