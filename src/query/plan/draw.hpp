#pragma once

#include <string>
#include <vector>

#include "query/plan/colours.hpp"
#include "query/plan/cut.hpp"
#include "query/plan/labels.hpp"

namespace bimq::plans {

// All that goes on a sheet, in world coordinates.
struct Plan {
  std::string title;
  std::string subtitle;
  Cut cut;
  std::vector<Label> labels;  // One for each of the cut's rooms.
  Colouring colouring;        // Empty for plain rooms.
  std::string coloured_by;
  std::string matches;  // What is highlighted, for the legend.
  std::vector<Polyline> route;
  std::string route_name;
  std::optional<Vec2> true_north;
};

struct Drawn {
  Datum drawing;
  size_t unlabelled = 0;
};

Drawn draw(Plan plan);

}  // namespace bimq::plans
