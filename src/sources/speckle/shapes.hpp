#pragma once

#include "geometry/solid.hpp"
#include "sources/speckle/store.hpp"

namespace bimq::speckle {

// Whether it is geometry, or has any to display.
bool has_shape(const Node& object);

// From the object's meshes and those of its definition, whose openings are cut already. Any thread may call.
// Throws Unbuildable.
geometry::Body read_body(const Store& store, const Located& object);

}  // namespace bimq::speckle
