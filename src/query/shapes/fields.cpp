#include "query/shapes/fields.hpp"

namespace bimq {

std::span<const BuiltIn> geometry_fields() { return {}; }

}  // namespace bimq
