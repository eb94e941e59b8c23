#pragma once

#include "query/sql/classes.hpp"
#include "query/sql/plan.hpp"
#include "query/sql/row_index.hpp"

namespace bimq::sqlite {

// A table within one statement, with what is needed to explain why it gave no row.
struct TableUse {
  // Tells "no results" from "no data recorded".
  void report() const;

  Context& context;
  Classes& classes;
  Table& table;
  const BlindSpots& blind;
  RowIndexes indexes{context, table};
  bool gave_rows = false;
  std::vector<bool> looked_at;  // By ElementId; empty if the table was never read.
  std::vector<Filter> first_filters;
};

}  // namespace bimq::sqlite
