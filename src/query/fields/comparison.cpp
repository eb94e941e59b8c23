#include "query/fields/comparison.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "query/arguments.hpp"

namespace bimq {
namespace {

using Op = Comparison::Op;
using Outcome = Comparison::Outcome;

Outcome outcome(bool holds) { return holds ? Outcome::kYes : Outcome::kNo; }

template <typename Ordered>
Outcome order(Op op, const Ordered& stored, const Ordered& wanted) {
  switch (op) {
    case Op::kGreater: return outcome(stored > wanted);
    case Op::kAtLeast: return outcome(stored >= wanted);
    case Op::kLess: return outcome(stored < wanted);
    case Op::kAtMost: return outcome(stored <= wanted);
    default: return outcome(stored == wanted);
  }
}

Outcome test_number(Op op, const Value& value, const std::optional<Quantity>& wanted) {
  const std::optional<double> number = value.number();
  if (!number || !wanted || (!wanted->unit.empty() && wanted->unit != value.unit())) return Outcome::kIncomparable;
  return order(op, *number, wanted->value);
}

// ISO 8601 dates sort as text does.
bool is_date(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00";
  return text.size() >= kShape.size() &&
         std::ranges::equal(kShape, text.substr(0, kShape.size()),
                            [](char shape, char c) { return shape == '0' ? is_digit(c) : c == shape; });
}

}  // namespace

std::string Comparison::fold(std::string_view text) const {
  return case_ == Case::kHeed ? std::string(text) : fold_case(trim(text));
}

Comparison::Comparison(Op op, const std::vector<std::string>& operands, Case letter_case)
    : op_(op), case_(letter_case) {
  for (const std::string& text : operands) {
    operands_.push_back({.folded = fold(text), .quantity = parse_quantity(text), .flag = parse_flag(text)});
    if (op == Op::kMatches) pattern_.emplace(text);
    if (op > Op::kEqual && op < Op::kContains && !operands_.back().quantity && !is_date(text)) {
      throw usage_error("a greater or less comparison needs a number, such as 0.9, 900mm or 3ft, or a date, not {}",
                        in_quotes(text));
    }
  }
}

Outcome Comparison::test(const Value& value) const {
  Outcome best = Outcome::kIncomparable;
  if (value.kind() == Value::Kind::kList) {
    for (const Value& item : value.items()) best = std::max(best, test(item));
  } else {
    for (const Operand& operand : operands_) best = std::max(best, test_one(value, operand));
  }
  return best;
}

Outcome Comparison::test_one(const Value& value, const Operand& operand) const {
  if (value.kind() == Value::Kind::kText) return test_text(value.text(), operand);
  if (value.kind() == Value::Kind::kNone || value.kind() == Value::Kind::kRedacted) return Outcome::kIncomparable;
  if (op_ >= Op::kContains) return test_text(plain_text(value.datum()), operand);
  if (value.kind() == Value::Kind::kRange) return test_range(value, operand);
  if (!value.boolean()) return test_number(op_, value, operand.quantity);
  return op_ == Op::kEqual && operand.flag ? outcome(value.boolean() == operand.flag) : Outcome::kIncomparable;
}

Outcome Comparison::test_range(const Value& range, const Operand& operand) const {
  const Value& lower = range.items()[0];
  const Value& upper = range.items()[1];
  if (op_ == Op::kGreater || op_ == Op::kAtLeast) return test_number(op_, lower, operand.quantity);
  if (op_ != Op::kEqual) return test_number(op_, upper, operand.quantity);
  const Outcome above = test_number(Op::kAtMost, lower, operand.quantity);
  const Outcome below = test_number(Op::kAtLeast, upper, operand.quantity);
  return above == Outcome::kNo || below == Outcome::kNo ? Outcome::kNo : std::max(above, below);
}

Outcome Comparison::test_text(std::string_view text, const Operand& operand) const {
  if (pattern_) return outcome(pattern_->found_in(text));
  const std::string folded = fold(text);
  if (op_ == Op::kContains) return outcome(folded.find(operand.folded) != std::string::npos);
  if (op_ == Op::kEqual && folded == operand.folded) return Outcome::kYes;
  // Where text has to be the same to the letter, "01" is not "1".
  if (op_ == Op::kEqual && case_ == Case::kHeed) return Outcome::kNo;
  if (operand.quantity) {
    // Text counts as a number only in the operand's own terms: "90 min" is not more than 120, nor is "900" 900mm.
    const std::optional<Quantity> stored = parse_quantity(text);
    if (!stored || stored->unit != operand.quantity->unit) return Outcome::kIncomparable;
    return order(op_, stored->value, operand.quantity->value);
  }
  if (op_ == Op::kEqual) return outcome(operand.flag && parse_flag(text) == operand.flag);
  return is_date(folded) ? order(op_, folded.substr(0, operand.folded.size()), operand.folded) : Outcome::kIncomparable;
}

}  // namespace bimq
