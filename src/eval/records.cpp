#include "eval/records.hpp"

#include <filesystem>

#include "base/text.hpp"
#include "eval/grades.hpp"
#include "eval/run_folder.hpp"

namespace bimq::eval {
namespace {

Records read_run(const RunFolder& folder) {
  const RunFolder::Latest answers = folder.answers();
  const RunFolder::Latest grades = folder.grades(answers);
  const Datum::List questions = folder.questions();
  Records records{.settings = folder.manifest()};
  for (const Datum& cell : folder.cells()) {
    for (Datum row : questions) {
      const RunFolder::Key key(cell["name"].text(), row["id"].text());
      row.set("cell", key.first);
      for (const char* name : {"llm", "mode", "augment"}) row.set(name, cell[name]);
      const auto answer = answers.find(key);
      if (answer != answers.end()) merge_into(row, answer->second);
      // An abstention or error needs no judge.
      const bool settled = answer != answers.end() && row["status"].text() != "answered";
      merge_into(row, ungraded(settled ? row["status"].text() : "pending"));
      if (const auto grade = grades.find(key); grade != grades.end()) {
        merge_into(row, read_grade({grade->second, folder.grades_path()}));
      }
      records.rows.push_back(std::move(row));
    }
  }
  return records;
}

Records read_grades(const std::string& path) {
  Records records;
  std::map<RunFolder::Key, size_t> positions;
  for (const Row& row : read_rows(path)) {
    Datum grade = read_grade(row);
    const auto [position, first] =
        positions.emplace(RunFolder::Key(grade["cell"].text(), grade["id"].text()), records.rows.size());
    if (first) records.rows.emplace_back();
    // A run's own file may grade an answer again.
    if (!first && !row.has("answer_sha256")) {
      throw row.error(
          fmt::format("the id {} is graded twice; tell systems apart by `cell`", in_quotes(grade["id"].text())));
    }
    records.rows[position->second] = std::move(grade);
  }
  return records;
}

}  // namespace

Records read_records(const std::string& path) {
  std::error_code unreadable;
  return std::filesystem::is_directory(path, unreadable) ? read_run(RunFolder(path)) : read_grades(path);
}

}  // namespace bimq::eval
