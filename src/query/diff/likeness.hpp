#pragma once

#include "query/diff/shapes.hpp"

namespace bimq::diff {

// An element's content, boiled down for finding its equal among many without comparing all pairs.
struct Likeness {
  std::string texts;   // The same for equal elements.
  double numbers = 0;  // A weighted sum, so nearly the same for them however each export rounded.
};

// Its class, name and tag.
std::string label_of(const View& view, ElementId element);

// `shapes` may be empty.
Likeness likeness_of(const View& view, std::span<const Shape> shapes, ElementId element);

}  // namespace bimq::diff
