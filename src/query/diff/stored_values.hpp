#pragma once

#include "query/diff/tolerance.hpp"
#include "query/fields/found.hpp"

// Attributes, properties and quantities.
namespace bimq::diff {

// A quick test: the same names and values in the same order. False does not mean that anything changed.
bool are_alike(PropertySets before, PropertySets after, const Tolerance& tolerance);

// Sorts by set, name and value. Drops repeats, what is redacted or has no value, and what a built-in field repeats.
void put_in_order(std::vector<Found>& values);

// Appends a change for each set and name whose values differ. `prefix` goes before the set's name.
void compare_values(Both<std::vector<Found>> values, const Tolerance& tolerance, std::string_view prefix, Changes& out);

}  // namespace bimq::diff
