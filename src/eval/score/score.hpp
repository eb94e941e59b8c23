#pragma once

#include <cstdint>

#include "eval/score/cells.hpp"

namespace bimq::eval {

// {cells, comparisons, bootstrap, notes}, as docs/scores.md has them. Nothing is pooled over cells.
Datum score(const std::vector<CellRecords>& cells, const std::vector<std::string>& prices, uint64_t seed,
            size_t resamples);

}  // namespace bimq::eval
