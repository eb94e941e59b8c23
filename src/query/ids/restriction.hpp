#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/value.hpp"
#include "query/ids/xsd_pattern.hpp"

namespace bimq::ids {

// What IDS allows for a name or a value: a simpleValue, or an xs:restriction. All of its parts have to hold.
struct Restriction {
  struct Limit {
    enum class On : uint8_t { kValue, kLength, kTotalDigits, kFractionDigits };
    enum class Is : uint8_t { kAtLeast, kMoreThan, kAtMost, kLessThan, kExactly };

    On on = On::kValue;
    Is is = Is::kExactly;
    double bound = 0;
    std::string written;
  };

  // Call once the choices are in.
  void index_choices();

  [[nodiscard]] bool accepts(std::string_view text) const;
  // A single value: no list.
  [[nodiscard]] bool accepts(const Value& value) const;
  // Whether digits that a stored value has lost in rounding could decide if it is within the tolerance.
  [[nodiscard]] bool is_borderline(double number) const;
  // Whether all that it accepts is among `choices`.
  [[nodiscard]] bool is_finite() const { return !choices.empty(); }
  // Whether a bound keeps the value from being as low, or as high, as it likes.
  [[nodiscard]] bool has_floor() const;
  [[nodiscard]] bool has_ceiling() const;
  // Follows "is": `"EI60"`, `one of "A", "B"`, `at least 0.9`.
  [[nodiscard]] std::string described() const;

  std::vector<std::string> choices;  // One of these, if there are any.
  std::vector<XsdPattern> patterns;  // Likewise.
  std::vector<Limit> limits;
  std::string base;  // Without its prefix; empty for a simpleValue.
  uint64_t line = 0;

  std::vector<std::string> sorted_choices;
  std::vector<double> real_choices;
  std::vector<double> whole_choices;  // Those written as integers.
};

}  // namespace bimq::ids
