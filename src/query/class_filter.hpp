#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/answer.hpp"

namespace bimq {

// Chooses elements by class, whichever release the model and the class names are from.
class ClassFilter {
 public:
  // Throws a usage error for a name that is neither a schema's nor the model's.
  ClassFilter(const View& view, std::span<const std::string> names, bool with_subtypes);

  [[nodiscard]] bool matches(ElementId element) const;
  // Notes each class that the model lacks, with those nearest to it.
  [[nodiscard]] std::vector<ElementId> select(Answer& answer) const;
  [[nodiscard]] std::string label() const;

 private:
  struct Wanted {
    const schema::Class* ifc_class;
    // Where the model's release lacks the class, as IFC2X3 lacks IfcBoiler, an element is known by its type's class.
    const schema::Class* type_class = nullptr;
  };

  [[nodiscard]] bool matches(ElementId element, const Wanted& wanted) const;
  void note_absence(const Wanted& wanted, Answer& answer) const;

  const View& view_;
  std::vector<Wanted> wanted_;
  bool with_subtypes_;
};

}  // namespace bimq
