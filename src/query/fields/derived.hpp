#pragma once

#include <vector>

#include "policy/view.hpp"
#include "query/fields/found.hpp"

namespace bimq {

// The stored flag, else what the element's space boundaries say. The value's name gives the basis.
void stated_is_external(const View& view, ElementId element, std::vector<Found>& out);

// Derived.IsExternal: that, else what the shapes say about a wall, door or window.
void derive_is_external(const View& view, ElementId element, std::vector<Found>& out);

}  // namespace bimq
