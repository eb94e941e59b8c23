#include "eval/dataset.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "base/sha256.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "eval/sheet.hpp"

namespace bimq::eval {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

fs::path questions_file(const fs::path& path) {
  if (!is_there(path) || !fs::is_directory(path)) return path;
  for (const char* name : {"ifc-bench-v2.csv", "ifc-bench-v1.csv", "questions.csv"}) {
    for (const fs::path& folder : {path / "questions", path}) {
      if (is_there(folder / name)) return folder / name;
    }
  }
  throw Error(ErrorKind::kInput, "this folder has no questions/ifc-bench-v2.csv, ifc-bench-v1.csv or questions.csv",
              path);
}

std::string locate_model(const fs::path& folder, const Question& question) {
  const fs::path root = folder.filename() == "questions" ? folder.parent_path() : folder;
  std::string name = question.model;
  std::ranges::replace(name, '\\', '/');
  std::vector<fs::path> places;
  if (!question.project.empty()) places = {root / "projects" / question.project, root / question.project};
  places.insert(places.end(), {folder, root});
  for (const fs::path& place : places) {
    // Outside its project's folder, "arc" could be any project's.
    if (!question.project.empty() && (place == folder || place == root) && !fs::path(name).has_extension()) continue;
    for (const std::string& file : {name + ".ifc", name}) {
      if (is_there(place / file)) return (place / file).lexically_normal();
    }
  }
  return (places.front() / (fs::path(name).has_extension() ? name : name + ".ifc")).lexically_normal();
}

// The split file is keyed by id, so it does not belong to a file that has none, as version 1's.
void read_splits(const fs::path& folder, std::vector<Question>& questions) {
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (matches_wildcards("eval-split*.csv", entry.path().filename().native())) files.push_back(entry.path());
  }
  if (files.empty()) return;
  if (files.size() > 1) throw Error(ErrorKind::kInput, "there are several eval-split files; keep one", folder);
  std::map<std::string, std::string> splits;
  for (const Row& row : read_rows(files[0])) {
    if (!row.has("id") || !row.has("split")) throw row.error("a split file needs the columns id and split");
    if (!splits.emplace(row.label("id"), fold_case(row.text({"split"}))).second) throw row.error("this id comes twice");
  }
  for (Question& question : questions) question.split = splits[question.id];
}

void keep_those_with(std::vector<Question>& questions, const std::vector<Question>& all, std::string Question::* member,
                     const std::vector<std::string>& wanted, std::string_view what) {
  std::set<std::string> known;
  for (const Question& question : all) known.insert(question.*member);
  known.erase("");
  for (const std::string& value : wanted) {
    if (known.empty()) throw usage_error("the dataset gives its questions no {}", what);
    if (!known.contains(value)) fail_unknown(what, value, std::vector(known.begin(), known.end()));
  }
  const std::set<std::string> chosen(wanted.begin(), wanted.end());
  std::erase_if(questions, [&](const Question& one) { return !chosen.empty() && !chosen.contains(one.*member); });
}

}  // namespace

std::vector<Question> read_dataset(const std::string& path, const std::string& default_model) {
  const fs::path file = questions_file(path);
  const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
  const std::vector<Row> rows = read_rows(file);
  if (!rows[0].has("question"))
    throw Error(ErrorKind::kInput, "there is no column called question", place_of(file.native(), 1));
  std::vector<Question> questions;
  std::set<std::string> ids;
  for (const Row& row : rows) {
    Question question{.id = rows[0].has("id") ? row.label("id") : std::to_string(questions.size() + 1),
                      .text = row.text({"question"}),
                      .reference = row.text({"ground_truth", "reference", "answer"}),
                      .category = row.label("category"),
                      .project = row.text({"project"}),
                      .split = fold_case(row.text({"split"})),
                      .model = row.text({"ifc_model", "model"})};
    if (question.text.empty() || question.id.empty()) throw row.error("this row has no question, or no id");
    if (!ids.insert(question.id).second) throw row.error(fmt::format("the id {} comes twice", in_quotes(question.id)));
    question.model_path = question.model.empty() ? default_model : locate_model(folder, question);
    questions.push_back(std::move(question));
  }
  if (rows[0].has("id") && !rows[0].has("split")) read_splits(folder, questions);
  return questions;
}

std::vector<Question> choose(std::vector<Question> questions, const Choice& choice) {
  const std::vector<Question> all = questions;
  keep_those_with(questions, all, &Question::split, choice.splits, "split");
  keep_those_with(questions, all, &Question::project, choice.projects, "project");
  keep_those_with(questions, all, &Question::category, choice.categories, "category");
  keep_those_with(questions, all, &Question::id, choice.ids, "id");
  if (questions.empty()) throw usage_error("no question passes all the filters");
  if (choice.sample == 0 || choice.sample >= questions.size()) return questions;
  // By hash, so that a sample is the same everywhere, and within any larger one of its seed.
  const auto lot_of = [&](const Question& question) { return sha256(fmt::format("{} {}", choice.seed, question.id)); };
  std::vector<std::string> lots;
  std::ranges::transform(questions, std::back_inserter(lots), lot_of);
  std::ranges::sort(lots);
  std::erase_if(questions, [&](const Question& question) { return lot_of(question) >= lots[choice.sample]; });
  return questions;
}

void require_models(const std::vector<Question>& questions) {
  std::map<std::string, size_t> missing;
  for (const Question& question : questions) {
    if (question.model_path.empty()) {
      throw usage_error("question {} names no model; add a column called model, or give --model", question.id);
    }
    if (!is_there(question.model_path)) ++missing[question.model_path];
  }
  if (missing.empty()) return;
  std::string message = "these models are missing, so nothing was asked; fetch them, or choose others with --project:";
  for (const auto& [path, count] : missing) message += fmt::format("\n  {} ({})", path, counted(count, "question"));
  throw Error(ErrorKind::kInput, message);
}

Datum to_datum(const Question& question) {
  return Datum::object()
      .set("id", question.id)
      .set("question", question.text)
      .set("reference", question.reference)
      .set("category", question.category)
      .set("project", question.project)
      .set("model", question.model);
}

}  // namespace bimq::eval
