#pragma once

#include <optional>

#include "query/shapes/figures.hpp"

// Tells a stored area or volume that cannot be right from one that is only reckoned in another way.
namespace bimq {

// In m2 or m3: about the most that a room or a building's part has.
inline constexpr double kLargestUsualSize = 1e5;

// An area or volume of the element's own shape. Nothing if the policy withholds it, or if it is so small or large that
// the file's unit of length may be what is wrong.
std::optional<double> believable_figure(const View& view, ElementId element, const Figure& figure);

// Whether a believable figure is tenfold away from the stored one or, with no such figure, nothing is that large.
bool is_grossly_wrong(const View& view, ElementId element, double stored, const Figure& figure);

}  // namespace bimq
