#pragma once

#include <span>

#include "base/arena.hpp"
#include "policy/scope.hpp"

namespace bimq {

// What a policy does to the attribute of that name on this element. A storey's Name is also `storey_name`, and so on.
Treatment attribute_treatment(const FieldRules& rules, const Element& element, std::string_view attribute);

// The model's elements at the same positions, with all that is withheld taken out. A hidden one is blank.
std::span<const Element> reduce_elements(const Model& model, const Policy& policy, std::span<const Exposure> exposure,
                                         Arena& arena);

}  // namespace bimq
