#pragma once

#include <span>

#include "query/answer.hpp"
#include "query/shapes/figures.hpp"

namespace bimq {

inline constexpr std::string_view kWindowToFloorRatio = "Geometry.WindowToFloorRatio";

// Notes what a reader must know of these figures on these elements: which had none and why, which are approximate,
// and what was assumed. `with` and `without` are the elements that have a value and those that lack one.
void note_caveats(const View& view, const Figure& figure, std::span<const ElementId> with,
                  std::span<const ElementId> without, Answer& answer);

}  // namespace bimq
