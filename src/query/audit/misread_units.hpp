#pragma once

#include <string>
#include <vector>

#include "query/fields/column.hpp"

namespace bimq {

// A file that declares only its unit of length may give areas and volumes in that unit's square and cube, which are
// then read as SI.
struct MisreadUnit {
  std::string symbol;             // "mm3"
  double scale = 1;               // To SI.
  std::vector<size_t> positions;  // In the column, rising.
};

// Finds and notes such values. A file is judged by a sample of its own, so the filters do not change the verdict.
// No shape is built unless a unit was assumed and the file's lengths are not in metres.
std::vector<MisreadUnit> find_misread_units(const Column& column, Answer& answer);

}  // namespace bimq
