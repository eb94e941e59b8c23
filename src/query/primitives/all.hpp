#pragma once

#include "query/registry.hpp"

// One file each.
namespace bimq {

Primitive cite();
Primitive docs();
Primitive element_detail();
Primitive elements_by_property();
Primitive elements_by_type();
Primitive elements_missing_material();
Primitive model_summary();
Primitive property_values();
Primitive quantity_rollup();
Primitive script();
Primitive spaces_by_area();
Primitive spatial_tree();
Primitive sql();

}  // namespace bimq
