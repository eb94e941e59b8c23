#pragma once

#include <string>

#include "base/datum.hpp"

// A drawing is {title, width, height, marks}, in pixels from the top left. Colours are #rrggbb or empty. A mark is
//   {path: [[x, y, x, y, ...], ...], closed, fill, opacity, stroke, width}, filled by the even-odd rule, or
//   {text, x, y, size, fill, bold, centred, upwards}.
namespace bimq {

// Removes the drawing from a reply as call() gives it, which leaves the page. Null if it has none.
Datum take_drawing(Datum& reply);

std::string render_svg(const Datum& drawing);

// At twice the drawing's size, or less so that no side is over `most_pixels`. Throws a system error without cairo.
std::string render_png(const Datum& drawing, int most_pixels);

}  // namespace bimq
