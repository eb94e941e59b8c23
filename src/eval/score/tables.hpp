#pragma once

#include <string>
#include <vector>

#include "base/datum.hpp"

// Each takes what score() gives.
namespace bimq::eval {

inline constexpr std::string_view kCategoryTitle = "By category";

// Rounded for reading. The terminal and the report show the same ones.
struct ScoreTable {
  std::string title;
  std::string explanation;
  Datum::List rows;  // Objects of text, never none.
};

// The first is each cell's accuracy.
std::vector<ScoreTable> tables_of(const Datum& scores);

std::string describe_scores(const Datum& scores);

// Flat and unrounded, for CSV: a row for each cell, and for each of its categories and projects.
Datum::List flat_scores(const Datum& scores);

// "56.0%" and "51.8 to 60.3", or "-" for null.
std::string percent(const Datum& fraction);
std::string percent_range(const Datum& interval);

// A category's or project's name, which may be empty.
std::string group_label(std::string_view name);

}  // namespace bimq::eval
