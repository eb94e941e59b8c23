#pragma once

#include "geometry/mesh.hpp"
#include "policy/view.hpp"

namespace bimq {

// Not if the policy withholds any Geometry field: positions would give its value away.
bool may_use_shapes(const View& view);
// Throws a Refusal unless it may.
void require_shapes(const View& view);
// If so, that nothing is seen at a place proves nothing.
bool hides_elements(const View& view);

// In world coordinates: the element's own shape, or else its parts' other than railings.
geometry::Mesh shape_of(const View& view, ElementId element, bool with_openings_cut = true);
// The same for its box, which is empty if there is no shape.
geometry::Box box_of(const View& view, ElementId element);

// As an answer gives a computed length.
double round_length(double metres);

}  // namespace bimq
