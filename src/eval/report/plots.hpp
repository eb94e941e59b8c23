#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/datum.hpp"

// Inline SVG, styled by data/report.css. Figures are objects with `accuracy` and perhaps `ci95`.
namespace bimq::eval {

struct Series {
  std::string label;
  std::string tone;  // A class of the stylesheet.
  Datum figures;
};

// A line for each series, with a dot for its accuracy and a bar for its interval.
std::string accuracy_plot(std::span<const Series> series);

// The same with a panel for each category. Empty if there is none.
std::string category_plots(std::span<const Series> series);

// Accuracy against mean tokens, with a key. Empty if no series has both.
std::string token_plot(std::span<const Series> series);

}  // namespace bimq::eval
