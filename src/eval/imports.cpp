#include "eval/imports.hpp"

#include <filesystem>
#include <set>

#include "base/text.hpp"
#include "eval/grades.hpp"
#include "eval/journal.hpp"
#include "eval/judge.hpp"
#include "query/arguments.hpp"

namespace bimq::eval {
namespace {

Datum read_answer(const Row& row, const std::string& default_cell) {
  const std::string cell = row.text({"cell"});
  const std::string text = row.text({"answer"});
  std::string status = row.text({"error"}).empty() ? "answered" : "error";
  if (!row.text({"status"}).empty()) status = read_status(row);
  // To leave a question blank must not take it out of N.
  if (status == "answered" && (text.empty() || parse_flag(row.text({"abstained"})) == true)) status = "abstained";
  return Datum::object()
      .set("cell", cell.empty() ? default_cell : cell)
      .set("id", row.label("id"))
      .set("status", status)
      .set("answer", Datum::text_or_null(text))
      .set("error", Datum::text_or_null(row.text({"error"})));
}

}  // namespace

RunFolder import_answers(const std::string& file, const std::string& dataset, const Choice& choice,
                         const std::string& folder) {
  const std::vector<Question> all = read_dataset(dataset, {});
  std::set<std::string> known;
  for (const Question& question : all) known.insert(question.id);
  const std::vector<Row> rows = read_rows(file);
  if (!rows[0].has("id") || !(rows[0].has("answer") || rows[0].has("status"))) {
    throw rows[0].error("answers need the columns id and answer");
  }
  RunFolder::Latest answers;
  std::set<std::string> cell_names;
  Choice answered;
  for (const Row& row : rows) {
    const Datum answer = read_answer(row, std::filesystem::path(file).stem());
    const RunFolder::Key key(answer["cell"].text(), answer["id"].text());
    if (!known.contains(key.second))
      throw row.error(fmt::format("the dataset has no question {}", in_quotes(key.second)));
    if (!answers.emplace(key, answer).second)
      throw row.error(fmt::format("{} is answered twice", in_quotes(key.second)));
    cell_names.insert(key.first);
    answered.ids.push_back(key.second);
  }
  const std::vector<Question> questions = choose(all, choice.any() ? choice : answered);
  Datum cells = Datum::list();
  for (const std::string& name : cell_names) cells.push(Datum::object().set("name", name));

  RunFolder run = RunFolder::start(folder, Datum::object().set("cells", std::move(cells)), questions);
  Journal journal(run.answers_path());
  RunFolder::Latest earlier = run.answers();
  for (const std::string& cell : cell_names) {
    for (const Question& question : questions) {
      const auto answer = answers.find({cell, question.id});
      if (answer != answers.end() && answer->second != earlier[answer->first]) journal.append(answer->second);
    }
  }
  return run;
}

size_t import_grades(const std::string& file, const RunFolder& folder) {
  Journal journal(folder.grades_path());
  const RunFolder::Latest answers = folder.answers();
  std::map<std::string, Datum> questions = folder.questions_by_id();
  const std::string judge = "file:" + std::filesystem::path(file).filename().string();
  RunFolder::Latest records;
  for (const Row& row : read_rows(file)) {
    const Datum given = read_grade(row);
    RunFolder::Key key(given["cell"].text(), given["id"].text());
    if (key.first.empty() && folder.cells().size() != 1)
      throw row.error("this run has several cells, so a grade needs `cell`");
    if (key.first.empty()) key.first = folder.cells()[0]["name"].text();
    const auto answer = answers.find(key);
    if (answer == answers.end()) {
      throw row.error(fmt::format("the run has no answer to {} by {}", in_quotes(key.second), in_quotes(key.first)));
    }
    if (given["status"].text() == "answered" && answer->second["status"].text() != "answered") {
      throw row.error(
          fmt::format("this grades an answer, but the run has {}", in_quotes(answer->second["status"].text())));
    }
    Datum grade = ungraded(given["status"].text());
    for (const std::string_view criterion : kCriteria) grade.set(criterion, given[criterion]);
    grade.set("justification", Datum::text_or_null(row.text({"justification", "reason"})));
    if (!records.emplace(key, grade_record(key, questions[key.second], answer->second, judge, grade)).second) {
      throw row.error(fmt::format("{} is graded twice", in_quotes(key.second)));
    }
  }
  for (const auto& [key, record] : records) journal.append(record);
  return records.size();
}

}  // namespace bimq::eval
