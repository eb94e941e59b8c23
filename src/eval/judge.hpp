#pragma once

#include "eval/batch.hpp"
#include "eval/run_folder.hpp"
#include "llm/settings.hpp"

namespace bimq::eval {

// Throws a usage error if a question has none.
void require_reference(std::string_view id, std::string_view reference);

// {status, each criterion, justification, judge_usage}. If the judge fails, the status is error and `error` says why.
// `question` is as to_datum() gives it, and `answer` as answer_record() does.
Datum judge(const llm::Settings& settings, const Datum& question, const Datum& answer);

// Grades the answers that have no grade yet, and those at which the judge failed. With `again`, also those that
// another judge graded; without, that is a usage error.
Tally judge_run(const RunFolder& folder, const llm::Settings& settings, bool again, const Pace& pace);

// A line of grades.jsonl, which can be scored on its own.
Datum grade_record(const RunFolder::Key& key, const Datum& question, const Datum& answer, std::string_view judge,
                   const Datum& grade);

}  // namespace bimq::eval
