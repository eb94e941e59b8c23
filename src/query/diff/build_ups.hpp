#pragma once

#include "query/diff/tolerance.hpp"

namespace bimq::diff {

// What changed in an element's materials: their names, each trait of its layers, and the materials' properties.
Changes compare_materials(const Revisions& revisions, Pair pair, const Tolerance& tolerance);

}  // namespace bimq::diff
