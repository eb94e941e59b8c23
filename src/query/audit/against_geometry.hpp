#pragma once

#include <span>
#include <vector>

#include "query/fields/found.hpp"
#include "query/shapes/figures.hpp"

namespace bimq {

// A stored quantity or size that the element's shape does not bear out.
struct Disagreement {
  ElementId element = kNoElement;
  Found stored;
  const Figure* figure = nullptr;
  double computed = 0;
};

// Only elements that store such a value are measured, and only by figures that the policy shows.
std::vector<Disagreement> disagreements_with_geometry(const View& view, std::span<const ElementId> elements);

// The same test, for one quantity that is already at hand.
bool disagrees_with_geometry(const View& view, ElementId element, const Found& stored);

}  // namespace bimq
