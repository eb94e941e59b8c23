#pragma once

#include "query/diff/comparer.hpp"

// Which element of the new revision is which of the old.
namespace bimq::diff {

using Elements = Both<std::vector<ElementId>>;

// The chosen elements and all that share an id with one, in either revision. Each by id, those with none first.
Elements with_counterparts(const Revisions& revisions, const Elements& chosen);

// Each of those elements once, in the same order. Where an id is repeated or absent, the most alike are paired.
std::vector<Pair> match(const Terms& terms, const Elements& elements);

}  // namespace bimq::diff
