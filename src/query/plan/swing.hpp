#pragma once

#include <string_view>

#include "geometry/measures.hpp"
#include "query/plan/sheet.hpp"

namespace bimq::plans {

// The open leaves and their arcs. Empty unless the door's OperationType says where it is hinged.
Figure door_swing(const geometry::Body& door, double plane, std::string_view operation);

}  // namespace bimq::plans
