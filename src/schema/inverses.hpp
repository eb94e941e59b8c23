#pragma once

#include <span>

#include "schema/class.hpp"

namespace bimq::schema {

// An object's inverse attribute holds each `referring` whose `attribute` refers to that object.
struct Inverse {
  Term referring;
  Term attribute;
};

// All that any release and class mean by this name. Empty if it names no inverse attribute.
std::span<const Inverse> inverses_named(Term name);

}  // namespace bimq::schema
