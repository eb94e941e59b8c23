#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/datum.hpp"

namespace bimq::eval {

inline constexpr auto kCriteria =
    std::to_array<std::string_view>({"faithfulness", "completeness", "transparency", "relevance"});

// All that is known of a run, or of a file of grades.
struct Records {
  Datum settings;  // A run's run.json; null for a file.
  // One for each cell and question, in the order in which each first came. Each has
  //   cell, id, category, project: text, of which all but the id may be empty
  //   status: answered, abstained, error, or (in a run) pending, if it is not yet answered and graded
  //   each criterion: yes, no or na
  // and, where known,
  //   question, reference, answer, reason (for abstaining), error, judge, justification (the judge's),
  //   llm, mode, augment, grounded, unsupported, citations, steps, usage (as `ask --json` has them),
  //   calls: [{tool, arguments, result, failed}].
  Datum::List rows;
};

// From a run's folder, or from grades as JSON Lines or CSV. Throws an input error that names the line.
Records read_records(const std::string& path);

}  // namespace bimq::eval
