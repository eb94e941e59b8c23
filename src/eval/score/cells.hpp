#pragma once

#include <string>
#include <vector>

#include "base/datum.hpp"

namespace bimq::eval {

// One system's records.
struct CellRecords {
  std::string name;  // No other has it. Its path is part of it where need be.
  std::string path;
  Datum::List rows;  // Ordered by `precedes`.
};

// Shorter ids first, which puts numbers in their order.
bool precedes(const Datum& record, const Datum& other);

// Answered or abstained: these make up N.
bool is_graded(const Datum& record);

// The cells of each path in turn: a run's in its own order, and a file's by name. There is at least one for each path.
std::vector<CellRecords> read_cells(const std::vector<std::string>& paths);

// The texts that the records have under the key, sorted, each once.
std::vector<std::string> distinct(const Datum::List& records, std::string_view key);
std::vector<std::string> distinct_in(const std::vector<CellRecords>& cells, std::string_view key);

}  // namespace bimq::eval
