#pragma once

#include "query/diff/change.hpp"

namespace bimq::diff {

// Tells an edit from the rounding of an export.
class Tolerance {
 public:
  explicit Tolerance(const Revisions& revisions);

  // The files declare different units, so each rounded its numbers in its own way.
  [[nodiscard]] bool units_differ() const { return units_differ_; }
  [[nodiscard]] bool same(const Value& before, const Value& after) const;

 private:
  [[nodiscard]] double slack(double size, const ValueType& type) const;

  bool units_differ_;
};

// A property that refers to something with no name reads "IfcAddress #12". This drops the number, which is the file's.
std::string_view without_ref(const Value& text);

}  // namespace bimq::diff
