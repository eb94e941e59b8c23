#pragma once

#include <optional>

#include "policy/view.hpp"

namespace bimq {

// What takes a room's doors and windows. An area is absent if one of them has no shape.
struct RoomAreas {
  std::optional<double> wall_area;  // Less its doors and windows.
  std::optional<double> window_area;
  bool by_nearness = false;  // No space boundary names a door or a window of it.
};

const RoomAreas& room_areas(const View& view, ElementId room);

}  // namespace bimq
