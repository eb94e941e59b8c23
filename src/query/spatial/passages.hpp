#pragma once

#include <vector>

#include "query/spatial/rooms.hpp"

namespace bimq {

// A point on a room's side, and the room beyond.
struct Contact {
  const Room* other = nullptr;
  geometry::Vec3 point{0};
  geometry::Vec2 normal{0};
};

// Every half metre of its sides that has a room no more than a wall away.
std::vector<Contact> contacts_of(const Rooms& rooms, const Room& room);

// A way from one room to another, or out.
struct Passage {
  ElementId element = kNoElement;  // None for an open boundary.
  const Room* from = nullptr;
  const Room* to = nullptr;  // None for an exit.
  std::vector<geometry::Vec3> points;
};

std::vector<Passage> find_passages(const View& view);

}  // namespace bimq
