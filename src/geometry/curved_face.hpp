#pragma once

#include <span>

#include "geometry/mesh.hpp"
#include "geometry/surface.hpp"

namespace bimq::geometry {

// Appends to `out` the facets of the part of a surface that a face's loops bound, turned as the loops are.
void add_curved_face(const Mesh& edges, std::span<const Mesh::Loop> face, const Surface& surface, Mesh& out);

}  // namespace bimq::geometry
