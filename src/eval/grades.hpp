#pragma once

#include "eval/records.hpp"
#include "eval/sheet.hpp"

namespace bimq::eval {

// answered, abstained or error. Throws an input error for anything else.
std::string read_status(const Row& row);

// The row with its cell, id, category, project, status and criteria in the spelling that Records has.
Datum read_grade(const Row& row);

// A status, with "na" for each criterion.
Datum ungraded(std::string_view status);

// Answered, with a yes for all four.
bool is_correct(const Datum& grade);

// Adds or replaces the members of `from`.
void merge_into(Datum& record, const Datum& from);

}  // namespace bimq::eval
