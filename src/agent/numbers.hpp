#pragma once

#include <set>
#include <span>
#include <string_view>

#include "agent/mentions.hpp"

namespace bimq::agent {

// The numbers that an answer may state.
class Numbers {
 public:
  void add(double value);
  // Each reading of each number, as written and in SI.
  void add_text(std::string_view text);
  void add(const Mention& mention);

  [[nodiscard]] bool has(double value) const { return has_near(value, 0); }
  // Whether one of them, rounded or in another unit, is what the mention says. A number with no unit of its own may be
  // in one of `units_around`, such as a column's.
  [[nodiscard]] bool support(const Mention& mention, std::span<const UserUnit> units_around = {}) const;

 private:
  [[nodiscard]] bool has_near(double value, double margin) const;

  std::set<double> values_;  // Without their signs.
};

}  // namespace bimq::agent
