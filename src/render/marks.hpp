#pragma once

#include "base/datum.hpp"

namespace bimq {

// A member of a drawing's mark; 0 if it has none.
inline double number_in(const Datum& value) { return value.number().value_or(0); }

}  // namespace bimq
