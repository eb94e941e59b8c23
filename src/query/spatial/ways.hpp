#pragma once

#include <vector>

#include "query/relations.hpp"

// The relations that shapes give where the file states none. Each throws a Refusal if the policy withholds geometry.
namespace bimq {

// The room that holds an element, or those that it bounds. Where the policy withholds geometry, only the stated ones.
std::vector<Neighbour> rooms_of(const View& view, ElementId element);

void append_rooms(const View& view, ElementId element, std::vector<Neighbour>& out);
void append_room_contents(const View& view, ElementId room, std::vector<Neighbour>& out);
void append_adjacent(const View& view, ElementId room, std::vector<Neighbour>& out);
void append_through_door(const View& view, ElementId room, std::vector<Neighbour>& out);
void append_outside_doors(const View& view, ElementId room, std::vector<Neighbour>& out);

}  // namespace bimq
