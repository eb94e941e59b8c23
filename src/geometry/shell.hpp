#pragma once

#include <vector>

#include "geometry/solid.hpp"

namespace bimq::geometry {

// Turns faces until neighbours agree about which side is outside, keeping their order. Returns whether every edge is
// then shared, so that the surface is closed.
bool make_consistent(Mesh& mesh);

// A solid from a file's faces, or an open surface if they do not close. Inverted faces and lumps are turned outwards;
// only a lump inside another is a cavity.
Solid solid_from_faces(Mesh mesh);

// Joins those that are open into one, as together they may close.
void join_open(std::vector<Instance>& instances);

}  // namespace bimq::geometry
