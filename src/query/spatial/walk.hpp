#pragma once

#include <string_view>
#include <vector>

#include "geometry/space.hpp"
#include "policy/view.hpp"

namespace bimq {

// The shortest walk between two rooms, each given by id or name, as world points at floor level. With no `to`, or
// "exit", it ends at the nearest exit. Empty if there is no way. Throws a usage error for an unknown room, and a
// Refusal if the policy withholds geometry.
std::vector<geometry::Vec3> walk_points(const View& view, std::string_view from, std::string_view to);

// By id, else exact name or long name, else a unique part of one. Throws a usage error with near matches.
ElementId room_named(const View& view, std::string_view text);
// kNoElement for the nearest exit.
ElementId goal_named(const View& view, std::string_view text);

}  // namespace bimq
