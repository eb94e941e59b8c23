#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "policy/view.hpp"

namespace bimq {

// One element reached from another.
struct Neighbour {
  ElementId element = kNoElement;
  Place via;  // The relationship that says so; none if it is derived.
  Link::Side side = Link::Side::kUnstated;
  ElementId door = kNoElement;  // That joins two rooms.
};

// A relation as a user names it: "host", "parts", "connected".
struct Way {
  std::string_view name;
  void (*append)(const View& view, ElementId from, std::vector<Neighbour>& out);
  bool by_default = true;  // Those that can lead to thousands have to be asked for.
  bool derived = false;    // It may need shapes.
};

std::span<const Way> ways();
// All the default ones if there are no names. Throws a usage error with near matches.
std::vector<const Way*> ways_named(std::span<const std::string> names);

// Each once, by id.
std::vector<Neighbour> neighbours(const View& view, ElementId from, const Way& way);

struct Reached {
  Neighbour neighbour;
  const Way* way = nullptr;
  size_t depth = 0;
};

// Breadth first, up to `depth` steps. Past the first step an element is listed only once, and never the start.
std::vector<Reached> walk(const View& view, ElementId start, std::span<const Way* const> ways, size_t depth);

}  // namespace bimq
