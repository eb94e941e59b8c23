#pragma once

#include "query/registry.hpp"

// One file each.
namespace bimq {

Primitive cite();
Primitive element_detail();
Primitive elements_by_property();
Primitive elements_by_type();
Primitive elements_missing_material();
Primitive model_summary();
Primitive property_values();
Primitive quantity_rollup();
Primitive spaces_by_area();
Primitive spatial_tree();

}  // namespace bimq
