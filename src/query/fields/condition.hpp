#pragma once

#include <optional>
#include <vector>

#include "query/fields/column.hpp"
#include "query/fields/comparison.hpp"

namespace bimq {

// With no comparison, that the field has a value. Negated with one, that it has comparable values and none passes.
struct Condition {
  std::optional<Comparison> comparison;
  bool negated = false;
  bool inverted = false;  // The opposite for every element, those with no value too.
};

struct Verdicts {
  Column column;            // Each cell has the value that decided.
  bool by_absence = false;  // It holds where no value was chosen.

  [[nodiscard]] bool holds(size_t at) const { return column[at].chosen() != by_absence; }
};

// Tests each element of the selection. Notes those with no value and the values that could not be compared.
Verdicts evaluate(const Condition& condition, Field field, const Selection& selection, Answer& answer);

}  // namespace bimq
