#pragma once

#include "query/diff/tolerance.hpp"

namespace bimq::diff {

// What changed in an element's materials: their names, each trait of its layers, and the materials' properties.
// The names of profiles are on request, since they are read with the geometry.
Changes compare_materials(const Revisions& revisions, Pair pair, const Tolerance& tolerance, bool with_profiles);

}  // namespace bimq::diff
