#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "policy/view.hpp"

namespace bimq {

// Makes the outlines of the elements' storeys, each once, before many threads want them.
void load_facings(const View& view, std::span<const ElementId> elements);

// Where the outer face of a wall, window or door looks: clockwise from north, in radians. Nothing unless it has the
// indoors on just one side.
std::optional<double> azimuth_of(const View& view, ElementId element);

// If not, the world's y axis stands in.
bool has_true_north(const View& view);

// "N", "NE", ...
std::string_view compass_point(double azimuth);

}  // namespace bimq
