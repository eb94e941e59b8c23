#pragma once

#include <span>

#include "query/fields/built_in.hpp"

namespace bimq {

// The Geometry.* fields.
std::span<const BuiltIn> geometry_fields();

}  // namespace bimq
