#pragma once

#include <functional>
#include <span>
#include <vector>

#include "policy/view.hpp"

// A whole with no shape of its own, such as a stair, is measured by its visible parts.
namespace bimq {

// View::load_measures, for the parts too.
void load_shapes(const View& view, std::span<const ElementId> elements);

// On all threads and in the file's order, in which neighbours share pages, placements and mapped shapes.
void for_each_shape(const View& view, std::span<const ElementId> elements, const std::function<void(ElementId)>& work);

// The parts whose shapes stand in for the element's. None if it has its own.
std::vector<ElementId> shaped_parts(const View& view, ElementId element);

// Its own, or else its parts' together. A figure that one part lacks, the whole lacks.
geometry::Measures whole_measures(const View& view, ElementId element);

}  // namespace bimq
