#include "eval/learn/learn.hpp"

#include <algorithm>

#include "agent/conversation.hpp"
#include "base/json.hpp"
#include "eval/grades.hpp"
#include "eval/judge.hpp"
#include "eval/learn/smith.hpp"
#include "eval/verdict.hpp"

namespace bimq::eval {
namespace {

constexpr char kReview[] =
#include "embedded/review.md.inc"
    ;

constexpr auto kReviewForm = std::to_array<Parameter>({
    {.name = "reason", .description = "Briefly; for improve, what to change", .required = true},
    {.name = "verdict", .description = "As defined", .required = true, .choices = "keep improve discard unclear"},
});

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

struct Attempt {
  Datum answer;
  Datum grade;
  std::vector<std::string> tools_used;
};

// One question: answer, judge, create or repair, test, assess.
class Lesson {
 public:
  Lesson(const Course& course, ToolLibrary& library, const Question& question, std::vector<const PinnedModel*> models)
      : course_(course), library_(library), question_(question), models_(std::move(models)) {}

  Datum run() && {
    std::vector<std::string> offered;
    for (const LuaTool& tool : library_.toolbox()->tools()) offered.push_back(tool.name);
    const Attempt first = attempt(library_.toolbox());
    const bool right = is_correct(first.grade);
    const bool abstained = first.grade["status"].text() == "abstained";
    record_.set("id", question_.id)
        .set("question", question_.text)
        .set("offered", offered)
        .set("called", first.tools_used);
    record_.set("result", right ? "right" : "wrong");
    if (abstained) record_.set("result", "abstained");
    if (right || (!abstained && !first.tools_used.empty())) develop(first, right);
    return std::move(record_).set("usage", agent::to_datum(usage_));
  }

 private:
  Attempt attempt(std::shared_ptr<const Toolbox> toolbox) {
    agent::Method method = course_.pupil.method;
    method.toolbox = std::move(toolbox);
    const agent::Outcome outcome = agent::Conversation(*models_.front(), method, course_.pupil.llm).ask(question_.text);
    usage_ += outcome.usage;
    Attempt made{.answer = answer_record(outcome), .tools_used = outcome.lua_tools_used};
    made.grade = judge(course_.judge, to_datum(question_), made.answer);
    if (made.grade["status"].text() != "error") return made;
    throw Error(ErrorKind::kSystem, fmt::format("stopped at question {}, where the same command goes on: {}{}",
                                                question_.id, outcome.error, made.grade["error"].text()));
  }

  [[nodiscard]] Datum material_of(const Attempt& made) const {
    Datum library = Datum::object();
    for (const LuaTool& tool : library_.toolbox()->tools()) library.set(tool.name, tool.code);
    return Datum::object()
        .set("question", question_.text)
        .set("calls", made.answer["calls"])
        .set("answer", made.answer["answer"])
        .set("tools_used", made.tools_used)
        .set("library", std::move(library));
  }

  // A tool with which the question is answered wrongly is not kept, whatever a reviewer would say.
  Datum assess(const Candidate& candidate) {
    const Attempt again = attempt(library_.toolbox_with(candidate.tool));
    if (!is_correct(again.grade)) {
      return Datum::object().set("verdict", "discard").set("reason", "With it the question was not answered rightly.");
    }
    const Datum material = material_of(again)
                               .set("candidate_name", candidate.tool.name)
                               .set("candidate", candidate.tool.code)
                               .set("trials", candidate.trials);
    return ask_for_verdict(course_.pupil.llm, kReview, material, "review", kReviewForm, usage_);
  }

  void develop(const Attempt& first, bool right) {
    Smith smith(course_.pupil.llm, library_, models_, right ? std::vector<std::string>() : first.tools_used, usage_);
    Datum material = material_of(first);
    if (!right) material.set("reference", question_.reference).set("judge", first.grade["justification"]);
    std::optional<Candidate> candidate = smith.work(to_json(material));
    Datum review = candidate ? assess(*candidate) : Datum();
    if (review["verdict"].text() == "improve") {
      candidate = smith.work(fmt::format("Improve it, and propose it again. The review: {}", review["reason"].text()));
      if (candidate) review = assess(*candidate);
    }
    record_.set("review", review);
    const std::string_view verdict = review["verdict"].text();
    if (candidate) {
      const bool is_new = !library_.has(candidate->tool.name);
      record_.set("tool", candidate->tool.name).set("action", "discarded");
      if (verdict == "keep" || (verdict == "unclear" && is_new)) {
        library_.keep(candidate->tool);
        record_.set("action", is_new ? "created" : "extended");
        if (!right) record_.set("action", "repaired");
        return;
      }
    }
    if (smith.blamed().empty()) return;
    library_.retire(smith.blamed());
    record_.set("tool", smith.blamed()).set("action", "retired");
  }

  const Course& course_;
  ToolLibrary& library_;
  const Question& question_;
  std::vector<const PinnedModel*> models_;
  llm::Usage usage_;
  Datum record_ = Datum::object();
};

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
    // Datasets ask the same question of many models.
    const std::string key = fmt::format("{}/{}: {}", question.project, question.model, question.text);
    if (library.has_learned_from(key)) continue;
    const std::vector<std::string> pruned = library.prune(course.most_tools);
    if (!current.contains(question.model_path)) current.clear();
    auto& shelf = trial_models.contains(question.model_path) ? trial_models : current;
    std::vector<const PinnedModel*> models = {
        &shelf.try_emplace(question.model_path, workspace, question.model_path).first->second};
    for (const auto& [path, model] : trial_models) {
      if (path != question.model_path && models.size() <= kOtherModels) models.push_back(&model);
    }
    const Datum lesson = Lesson(course, library, question, models).run().set("question", key).set("pruned", pruned);
    library.record(lesson);
    listener(lesson);
    ++lessons;
  }
  library.prune(course.most_tools);
  return Datum::object().set("lessons", lessons).set("tools", library.describe());
}

}  // namespace bimq::eval
