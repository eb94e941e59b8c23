#pragma once

#include "query/grouping.hpp"
#include "query/material_filter.hpp"

namespace bimq {

// Positions in the selection, rising, of the elements that have more than one material.
std::vector<size_t> with_several_materials(const View& view, const Selection& selection);

// Says that `share` of the sum of `field` comes from `count` such elements, and which call divides it.
void note_mixed_sum(const Arguments& arguments, std::string_view field, size_t count, double share,
                    std::string_view unit, Answer& answer);

// All of that, if the measure is a volume or a weight.
void note_mixed_materials(const View& view, const Arguments& arguments, const Selection& selection,
                          const Measure& measure, Answer& answer);

}  // namespace bimq
