#pragma once

#include "query/registry.hpp"

// One file each.
namespace bimq {

Primitive audit();
Primitive breakdown();
Primitive cite();
Primitive docs();
Primitive element_detail();
Primitive elements_by_property();
Primitive elements_by_type();
Primitive elements_missing_material();
Primitive fields();
Primitive ids_check();
Primitive materials();
Primitive measure();
Primitive model_summary();
Primitive plan();
Primitive property_values();
Primitive quantity_rollup();
Primitive related();
Primitive route();
Primitive script();
Primitive search();
Primitive spaces_by_area();
Primitive spatial_tree();
Primitive sql();

}  // namespace bimq
