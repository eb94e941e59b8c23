#pragma once

#include <optional>
#include <string_view>

namespace bimq {

struct Quantity {
  double value = 0;       // SI
  std::string_view unit;  // The SI symbol; empty if the text had no unit.
};

struct UserUnit {
  std::string_view si;
  double scale = 1;
  double offset = 0;

  [[nodiscard]] double to_si(double value) const { return (value * scale) + offset; }
};

// By its symbol: "mm", "ft2", "m³".
std::optional<UserUnit> find_unit(std::string_view symbol);

// Reads a number as a user writes it in a filter: "0.9", "900mm", "3 ft", "21degC".
std::optional<Quantity> parse_quantity(std::string_view text);

}  // namespace bimq
