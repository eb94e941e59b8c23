#pragma once

#include "policy/field_rules.hpp"
#include "query/answer.hpp"
#include "query/arguments.hpp"
#include "query/diff/change.hpp"

namespace bimq::diff {

// The changes that a call asks for, by `change`, `only` and `ignore`.
class Sieve {
 public:
  // Throws a usage error for an unknown kind of change, and a Refusal if `only` names a withheld field.
  Sieve(const View& view, const Arguments& arguments);

  // Whether `change` names a kind that only shapes can show.
  [[nodiscard]] bool needs_shapes() const;
  // Drops the others, and then the elements with none left. Notes a pattern that met no change.
  void apply(std::vector<Difference>& differences, Answer& answer) const;

 private:
  std::vector<Change::Kind> kinds_;
  std::vector<FieldPattern> only_;
  std::vector<FieldPattern> ignored_;
};

}  // namespace bimq::diff
