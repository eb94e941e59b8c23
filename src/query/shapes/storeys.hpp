#pragma once

#include <optional>

#include "geometry/outline.hpp"
#include "policy/view.hpp"

namespace bimq {

// What a storey's walls and rooms cover, and its slabs if it has no rooms.
struct StoreyOutline {
  geometry::Outline outer;           // With courtyards.
  geometry::IndexedOutline indoors;  // Without.
};

void load_storey_outlines(const View& view, std::span<const ElementId> storeys);
const StoreyOutline& storey_outline(const View& view, ElementId storey);

// Up to the next storey of its building. Nothing where a policy may hide that one.
std::optional<double> floor_to_floor(const View& view, ElementId storey);

}  // namespace bimq
