#pragma once

#include "model/links.hpp"
#include "sources/ifc/elements.hpp"

namespace bimq::ifc {

Links read_links(const Decoding& decoding, const ElementTable& table, Relation relation);

// An element, and something that is no element which a relationship gives it.
struct Assignment {
  uint64_t target = 0;
  ElementId element = kNoElement;
};

// Each pair of a RelatedObjects member and a `relating` reference, in file order.
std::vector<Assignment> read_assignments(const Decoding& decoding, const ElementTable& table, schema::Term relationship,
                                         schema::Term relating);

}  // namespace bimq::ifc
