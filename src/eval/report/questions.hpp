#pragma once

#include <string>

#include "eval/score/cells.hpp"

namespace bimq::eval {

// The filters, and every record as data, from which data/report.js shows a page at a time.
std::string questions_markup(const std::vector<CellRecords>& cells);

}  // namespace bimq::eval
