#pragma once

#include <optional>

#include "query/pattern.hpp"
#include "query/selection.hpp"

namespace bimq {

// Which materials a take-off is of, by its arguments `material` and `except`. A selector cannot say that: it chooses
// whole elements, so to keep blockwork out it would drop the concrete of a wall that has both.
class MaterialFilter {
 public:
  explicit MaterialFilter(const Arguments& arguments);

  [[nodiscard]] bool narrows() const { return wanted_ || unwanted_; }
  [[nodiscard]] bool takes(const MaterialPart& part) const { return wants(part) && !excepts(part); }
  // Keeps the elements that have such a material, and notes the names that were left out.
  void narrow(const View& view, Selection& selection, Answer& answer) const;

 private:
  [[nodiscard]] bool wants(const MaterialPart& part) const;
  [[nodiscard]] bool excepts(const MaterialPart& part) const;

  std::string text_;
  std::optional<Pattern> wanted_;
  std::optional<Pattern> unwanted_;
};

// Whether this is a spelling of the built-in field.
bool names_material(std::string_view field);

// Whether the call filters or groups by material, so that its sums read as a material's own.
bool goes_by_material(const Arguments& arguments);

// The physical elements that have no material and pass every filter but those on material.
std::vector<ElementId> passing_but_for_material(const View& view, const Arguments& arguments);

}  // namespace bimq
