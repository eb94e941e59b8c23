#pragma once

#include <span>

#include "query/plan/colours.hpp"
#include "query/plan/sheet.hpp"

// What surrounds a plan: title, north arrow, scale bar and legend.
namespace bimq::plans {

inline constexpr double kMargin = 44;
inline constexpr double kHeadHeight = 120;

// Where the plan lies on the sheet.
struct Frame {
  double width = 0;
  double foot = 0;  // The plan's lower edge.
  double pixels_per_metre = 1;
  Vec2 north{0};
  bool north_is_true = false;
};

void draw_head(std::string_view title, std::string_view subtitle, const Frame& frame, Sheet& sheet);

// A swatch with no colour is a heading. Returns the sheet's height.
double draw_foot(std::span<const Swatch> legend, const Frame& frame, Sheet& sheet);

}  // namespace bimq::plans
