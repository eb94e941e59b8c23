#pragma once

#include <string>
#include <vector>

#include "query/fields/column.hpp"

namespace bimq::plans {

struct Swatch {
  std::string_view colour;
  std::string meaning;
};

struct Colouring {
  std::vector<std::string_view> rooms;  // One for each cell.
  std::vector<Swatch> legend;
};

// A colour for each value, or shades of one for ranges where there are many numbers.
Colouring colour_by(const Column& column);

}  // namespace bimq::plans
