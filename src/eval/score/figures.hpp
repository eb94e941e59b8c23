#pragma once

#include "eval/score/cells.hpp"
#include "eval/score/prices.hpp"
#include "eval/score/statistics.hpp"

namespace bimq::eval {

// Null if there is no whole.
Datum share(double part, size_t whole);

// A cell's figures, and the same again under by_category and by_project. docs/scores.md names them.
Datum figures_of(const CellRecords& cell, const Bootstrap& bootstrap, const Prices& prices);

}  // namespace bimq::eval
