#pragma once

#include <vector>

#include "policy/view.hpp"
#include "query/fields/found.hpp"

namespace bimq {

// Derived.IsExternal: the stored flag, else what the element's space boundaries say. The value's name gives the basis.
void derive_is_external(const View& view, ElementId element, std::vector<Found>& out);

}  // namespace bimq
