#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/fields/profile.hpp"
#include "query/tally.hpp"

namespace bimq {

// Where a word was found, from the most telling to the least.
enum class Spot : uint8_t { kClass, kName, kType, kMaterial, kGroup, kSet, kField, kValue };

// One word in one kind of place: in the values of one field, say.
struct SearchHit {
  size_t word = 0;
  Spot spot = Spot::kClass;
  std::string_view set;
  std::string_view name;

  size_t elements = 0;  // Without type objects, which would count their occurrences twice.
  size_t type_objects = 0;
  size_t unfilled = 0;
  std::vector<ElementId> first_elements;
  std::vector<std::pair<const schema::Class*, size_t>> classes;
  Samples samples;
  Place first_place;
  ElementId last_element = kNoElement;
};

struct Sweep {
  std::vector<SearchHit> hits;  // In no order.
  size_t sets = 0;
  size_t values = 0;
  size_t materials = 0;
};

// Looks for the words in all that is known about the elements, on all threads.
Sweep sweep(const View& view, std::span<const ElementId> elements, std::span<const std::string> words);

}  // namespace bimq
