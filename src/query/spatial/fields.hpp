#pragma once

#include <span>

#include "query/fields/built_in.hpp"

namespace bimq {

// The Derived.* fields.
std::span<const BuiltIn> spatial_fields();

}  // namespace bimq
