#pragma once

#include <string>

#include "eval/score/cells.hpp"

namespace bimq::eval {

// One self-contained HTML page. `scores` is what score() gave for these cells.
std::string render_report(const std::vector<CellRecords>& cells, const Datum& scores);

}  // namespace bimq::eval
