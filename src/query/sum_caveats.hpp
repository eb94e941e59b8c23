#pragma once

#include "query/grouping.hpp"

namespace bimq {

// Notes where a sum is not what it would be taken for: it is in another unit than it seems, holds absurd values, takes
// in openings or rooms, or is of whole elements where one material was asked for.
void note_sum_caveats(const View& view, const Arguments& arguments, const Selection& selection, const Measure& measure,
                      Answer& answer);

}  // namespace bimq
