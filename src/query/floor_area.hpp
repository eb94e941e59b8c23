#pragma once

#include <optional>
#include <vector>

#include "query/fields/column.hpp"

namespace bimq {

// Each space's floor area in m2: the field `quantity` if one is named, else the first that it has of NetFloorArea,
// GrossFloorArea and Area.
std::vector<std::optional<Found>> floor_areas(const View& view, const Selection& spaces, std::string_view quantity,
                                              Answer& answer);

}  // namespace bimq
