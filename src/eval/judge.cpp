#include "eval/judge.hpp"

#include <array>

#include "agent/outcome.hpp"
#include "base/text.hpp"
#include "eval/grades.hpp"
#include "eval/journal.hpp"
#include "eval/verdict.hpp"

namespace bimq::eval {
namespace {

constexpr char kPrompt[] =
#include "embedded/judge.md.inc"
    ;

std::vector<Parameter> grade_form() {
  std::vector<Parameter> form = {
      {.name = "reason", .description = "The comparison, and the ground for each grade, briefly", .required = true},
      {.name = "abstention", .kind = Parameter::Kind::kFlag, .description = "It declines to answer", .required = true}};
  for (const std::string_view criterion : kCriteria) {
    form.push_back({.name = criterion, .description = "As defined", .required = true, .choices = "yes no na"});
  }
  return form;
}

}  // namespace

void require_reference(std::string_view id, std::string_view reference) {
  if (reference.empty())
    throw usage_error("question {} has no reference to be judged by; the dataset needs a column ground_truth", id);
}

Datum judge(const llm::Settings& settings, const Datum& question, const Datum& answer) {
  if (answer["status"].text() != "answered") return ungraded(answer["status"].text());
  const Datum material = Datum::object()
                             .set("category", question["category"])
                             .set("question", question["question"])
                             .set("reference", question["reference"])
                             .set("answer", answer["answer"]);
  llm::Usage usage;
  Datum grade = ungraded("abstained");
  try {
    const Datum verdict = ask_for_verdict(settings, kPrompt, material, "grade", grade_form(), usage);
    if (verdict["abstention"] == Datum(false)) {
      grade.set("status", "answered");
      for (const std::string_view criterion : kCriteria) grade.set(criterion, verdict[criterion]);
    }
    grade.set("justification", verdict["reason"]);
  } catch (const Error& error) {
    grade.set("status", "error").set("error", fmt::format("the judge failed: {}", error.what()));
  }
  return std::move(grade).set("judge_usage", agent::to_datum(usage));
}

Datum grade_record(const RunFolder::Key& key, const Datum& question, const Datum& answer, std::string_view judge,
                   const Datum& grade) {
  Datum record = Datum::object().set("cell", key.first).set("id", key.second);
  record.set("category", question["category"]).set("project", question["project"]);
  merge_into(record, grade);
  for (const char* name : {"grounded", "steps", "usage"}) {
    if (!answer[name].is_null()) record.set(name, answer[name]);
  }
  return std::move(record).set("judge", judge).set("answer_sha256", hash_of_answer(answer));
}

Tally judge_run(const RunFolder& folder, const llm::Settings& settings, bool again, const Pace& pace) {
  Journal journal(folder.grades_path());
  const RunFolder::Latest answers = folder.answers();
  const RunFolder::Latest grades = folder.grades(answers);
  std::map<std::string, Datum> questions = folder.questions_by_id();

  std::vector<RunFolder::Key> jobs;
  for (const auto& [key, answer] : answers) {
    const bool answered = answer["status"].text() == "answered";
    if (answered) require_reference(key.second, questions[key.second]["reference"].text());
    const auto grade = grades.find(key);
    if (grade == grades.end() || (answered && grade->second["status"].text() == "error")) {
      jobs.push_back(key);
    } else if (answered && grade->second["judge"].text() != settings.spelling) {
      if (!again) {
        throw usage_error("this run has grades by {}; --regrade replaces them",
                          in_quotes(grade->second["judge"].text()));
      }
      jobs.push_back(key);
    }
  }
  return run_batch(jobs.size(), answers.size() - jobs.size(), pace, [&](size_t at) {
    const Datum& question = std::as_const(questions).at(jobs[at].second);
    const Datum& answer = answers.at(jobs[at]);
    const Datum grade = judge(settings, question, answer);
    journal.append(grade_record(jobs[at], question, answer, settings.spelling, grade));
    return std::string(grade["error"].text());
  });
}

}  // namespace bimq::eval
