#pragma once

#include <string>

#include "sources/revit/vocabulary.hpp"

namespace bimq::cobie {

struct Unit {
  enum class Kind : uint8_t {
    kNone,     // The cell is null, or names a kind of value: "each", "boolean".
    kKnown,    // `si` converts it.
    kAssumed,  // None is declared, and `si` is the SI unit.
    kUnknown,  // Numbers stay as they are, under `written`.
  };

  Kind kind = Kind::kNone;
  revit::Unit si;
  std::string written;
};

// As people type it: "squaremeters", "Square Metres", "sq ft", "Kw".
Unit unit_named(std::string_view written);

}  // namespace bimq::cobie
