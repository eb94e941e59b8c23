#include "eval/learn/learn.hpp"

#include <algorithm>

#include "eval/judge.hpp"
#include "eval/learn/lesson.hpp"

namespace bimq::eval {
namespace {

constexpr size_t kOtherModels = 3;

// A dataset with no split is all for training.
std::vector<Question> training_questions(const Course& course) {
  std::vector<Question> all = read_dataset(course.dataset, course.choice.model);
  if (std::ranges::all_of(all, &std::string::empty, &Question::split) && course.choice.splits.empty()) return all;
  const bool asks_for_others =
      std::ranges::any_of(course.choice.splits, [](const std::string& split) { return split != "train"; }) ||
      std::ranges::any_of(all, [&](const Question& one) {
        return one.split != "train" && std::ranges::count(course.choice.ids, one.id) > 0;
      });
  if (asks_for_others) {
    throw usage_error("learn takes only the train split: tools that have seen test questions would spoil the test");
  }
  return choose(std::move(all), {.splits = {"train"}});
}

// The models to try a tool on. Few are held at once, so these are the same throughout: the smallest of as many
// projects as there are.
std::vector<std::string> trial_paths(const std::vector<Question>& questions) {
  std::set<std::tuple<uint64_t, std::string, std::string>> by_size;
  for (const Question& one : questions) {
    if (const auto stamp = stamp_of(one.model_path)) by_size.emplace(stamp->size, one.model_path, one.project);
  }
  std::vector<std::string> paths;
  std::vector<std::string> of_same_projects;
  std::set<std::string> projects;
  for (const auto& [size, path, project] : by_size)
    (projects.insert(project).second ? paths : of_same_projects).push_back(path);
  paths.insert(paths.end(), of_same_projects.begin(), of_same_projects.end());
  if (paths.size() < 2)
    throw usage_error("learn tries each tool on other models, so its questions need two models or more");
  paths.resize(std::min(paths.size(), kOtherModels + 1));
  return paths;
}

}  // namespace

Datum learn(const Course& course, const Workspace& workspace,
            const std::function<void(const Datum& lesson)>& listener) {
  const std::vector<Question> training = training_questions(course);
  const std::vector<Question> questions = choose(training, course.choice);
  require_models(questions);
  for (const Question& question : questions) require_reference(question.id, question.reference);
  std::map<std::string, PinnedModel> trial_models;
  for (const std::string& path : trial_paths(training)) trial_models.try_emplace(path, workspace, path);

  ToolLibrary library(course.folder);
  std::map<std::string, PinnedModel> current;  // One, kept while questions on it follow each other.
  size_t lessons = 0;
  for (const Question& question : questions) {
    if (library.has_learned_from(lesson_key(question))) continue;
    const std::vector<std::string> pruned = library.prune(course.most_tools);
    if (!current.contains(question.model_path)) current.clear();
    auto& shelf = trial_models.contains(question.model_path) ? trial_models : current;
    std::vector<const PinnedModel*> models = {
        &shelf.try_emplace(question.model_path, workspace, question.model_path).first->second};
    for (const auto& [path, model] : trial_models) {
      if (path != question.model_path && models.size() <= kOtherModels) models.push_back(&model);
    }
    const Datum lesson = take_lesson(course, library, question, std::move(models)).set("pruned", pruned);
    library.record(lesson);
    listener(lesson);
    ++lessons;
  }
  library.prune(course.most_tools);
  return Datum::object().set("lessons", lessons).set("tools", library.describe());
}

}  // namespace bimq::eval
