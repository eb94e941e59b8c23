#pragma once

#include <optional>
#include <string_view>

namespace bimq {

struct Quantity {
  double value = 0;       // SI
  std::string_view unit;  // The SI symbol; empty if the text had no unit.
};

// Reads a number as a user writes it in a filter: "0.9", "900mm", "3 ft", "21degC".
std::optional<Quantity> parse_quantity(std::string_view text);

}  // namespace bimq
