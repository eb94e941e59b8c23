#pragma once

#include "sources/draft/draft.hpp"
#include "sources/revit/vocabulary.hpp"

namespace bimq::revit {

// Converts the numbers of Revit's parameters, looking each unit up once.
class Measures {
 public:
  explicit Measures(Draft& draft) : draft_(draft) {}

  bool knows(std::string_view unit) { return conversion_of(unit).unit.has_value(); }
  // As it is, with a flaw, if the unit is not known.
  Value in_si(double number, std::string_view unit, Flaws& flaws);

 private:
  struct Conversion {
    std::optional<Unit> unit;
    const ValueType* type = nullptr;
  };

  const Conversion& conversion_of(std::string_view unit);

  Draft& draft_;
  boost::unordered_flat_map<std::string_view, Conversion> conversions_;
};

// Gives the name that a parameter goes by, and clears a value that stands for none.
std::string_view settle_built_in(std::string_view built_in, std::string_view name, Value& value);

}  // namespace bimq::revit
