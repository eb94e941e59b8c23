#pragma once

#include <array>
#include <functional>
#include <span>

#include "model/links.hpp"

namespace bimq {

// The relations that put an element somewhere, strongest first.
inline constexpr std::array kPlacingRelations = {Relation::kContains,   Relation::kAggregates, Relation::kNests,
                                                 Relation::kIsFilledBy, Relation::kHasOpening, Relation::kHasFeature,
                                                 Relation::kHasPort};

using LinksOf = std::function<const Links&(Relation)>;

// The elements are in the model's order.
void flag_duplicate_ids(std::span<Element> elements);

// Sets each element's type, parent, storey and space, and the flaws met on the way.
void resolve_hierarchy(std::span<Element> elements, const LinksOf& links);

}  // namespace bimq
