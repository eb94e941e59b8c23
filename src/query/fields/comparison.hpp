#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"
#include "model/value.hpp"
#include "query/pattern.hpp"

namespace bimq {

// A test of a field's value against what a user wrote.
class Comparison {
 public:
  enum class Op : uint8_t { kEqual, kGreater, kAtLeast, kLess, kAtMost, kContains, kMatches };
  enum class Outcome : uint8_t { kIncomparable, kNo, kYes };

  enum class Case : bool { kIgnore, kHeed };

  // kEqual holds for any of the operands. Throws a usage error if the operand does not suit the operator.
  Comparison(Op op, const std::vector<std::string>& operands, Case letter_case = Case::kIgnore);

  // A list passes if one of its items does. A range equals a number within it, and is greater or less as a whole.
  [[nodiscard]] Outcome test(const Value& value) const;

 private:
  struct Operand {
    std::string folded;
    std::optional<Quantity> quantity;
    std::optional<bool> flag;
  };

  [[nodiscard]] Outcome test_one(const Value& value, const Operand& operand) const;
  [[nodiscard]] Outcome test_range(const Value& range, const Operand& operand) const;
  [[nodiscard]] Outcome test_text(std::string_view text, const Operand& operand) const;

  [[nodiscard]] std::string fold(std::string_view text) const;

  Op op_;
  Case case_;
  std::vector<Operand> operands_;
  std::optional<Pattern> pattern_;
};

}  // namespace bimq
