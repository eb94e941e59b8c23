#include "cli/eval_command.hpp"

#include <algorithm>
#include <set>

#include "agent/tool_folder.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/score_command.hpp"
#include "eval/imports.hpp"
#include "eval/judge.hpp"
#include "eval/learn/learn.hpp"
#include "render/formats.hpp"

namespace bimq::cli {
namespace {

// Among several providers the URL is the compatible one's alone, or it would get the others' keys.
std::vector<llm::Settings> answering_llms(const EvalOptions& evaluating) {
  const std::vector<std::string> names = evaluating.llms.empty() ? std::vector<std::string>{""} : evaluating.llms;
  std::set<std::string> providers;
  for (const std::string& name : names) providers.insert(name.substr(0, name.find(':')));
  if (providers.size() > 1 && !evaluating.talk.base_url.empty() && !providers.contains("compatible")) {
    throw usage_error("--base-url is for one provider, or for the compatible one among several");
  }
  std::vector<llm::Settings> all;
  for (const std::string& name : names) {
    LlmOptions talk = evaluating.talk;
    if (providers.size() > 1 && !name.starts_with("compatible:")) talk.base_url.clear();
    all.push_back(talk.settings(name));
  }
  return all;
}

std::vector<eval::Cell> cells_of(const EvalOptions& evaluating) {
  const std::shared_ptr<const Toolbox> toolbox = agent::read_toolbox(evaluating.tools);
  std::vector<std::string> augments = evaluating.augments;
  if (augments.empty()) augments = {toolbox ? "tools" : "builtin"};
  if ((std::ranges::count(augments, "tools") > 0) != (toolbox != nullptr)) {
    throw usage_error("--augment tools and --tools DIR go together");
  }
  std::vector<eval::Cell> cells;
  for (const llm::Settings& llm : answering_llms(evaluating)) {
    for (const std::string& mode : evaluating.modes) {
      for (const std::string& augment : augments) {
        eval::Cell cell{llm, evaluating.limits.method()};
        cell.method.mode = agent::mode_named(mode);
        cell.method.augment = agent::augment_named(augment);
        if (cell.method.augment == agent::Augment::kTools) cell.method.toolbox = toolbox;
        if (std::ranges::count(cells, cell.name(), &eval::Cell::name) == 0) cells.push_back(std::move(cell));
      }
    }
  }
  return cells;
}

// Never BIMQ_LLM: an LLM must not be its own judge by default.
llm::Settings judge_of(const EvalOptions& evaluating, const LlmOptions& talk) {
  const std::string name =
      evaluating.judge.empty() ? environment_variable("BIMQ_JUDGE").value_or("") : evaluating.judge;
  if (name.empty()) throw usage_error("choose the judge, with --judge PROVIDER:NAME or BIMQ_JUDGE");
  return talk.settings(name);
}

// For a command whose other options are the answering LLM's.
llm::Settings judge_beside(const EvalOptions& evaluating, const llm::Settings& answering) {
  LlmOptions talk{.base_url = evaluating.judge_base_url,
                  .timeout_seconds = evaluating.talk.timeout_seconds,
                  .retries = evaluating.talk.retries};
  const std::string provider = answering.spelling.substr(0, answering.spelling.find(':') + 1);
  const auto is_its = [&](const std::string& name) { return name.starts_with(provider); };
  if (talk.base_url.empty() && is_its(evaluating.judge) && std::ranges::all_of(evaluating.llms, is_its)) {
    talk.base_url = evaluating.talk.base_url;
  }
  return judge_of(evaluating, talk);
}

Status carry_out(std::string_view verb, std::string_view advice, size_t jobs,
                 const std::function<eval::Tally(const eval::Pace&)>& work) {
  eval::Tally tally;
  {
    ProgressBar bar(verb);
    tally = work({jobs, [&](const eval::Tally& now) { bar.show(now.done, now.total, now.errors); }});
  }
  fmt::print(stderr, "{} {} of {}", verb, tally.done - tally.errors, tally.total);
  if (tally.errors > 0) fmt::print(stderr, "; {}, which {}", counted(tally.errors, "error"), advice);
  fmt::print(stderr, ".{}{}\n", tally.last_error.empty() ? "" : " The last: ", printable(tally.last_error));
  return tally.errors > 0 && tally.errors == tally.total ? Status::kSystemError : Status::kAnswered;
}

Status grade(const eval::RunFolder& folder, const llm::Settings& judge, const EvalOptions& evaluating) {
  if (std::ranges::any_of(folder.cells(), [&](const Datum& cell) { return cell["llm"].text() == judge.spelling; })) {
    fmt::print(stderr, "bimq: {} is judging its own answers\n", printable(judge.spelling));
  }
  return carry_out("graded", "`eval judge` tries again", evaluating.jobs,
                   [&](const eval::Pace& pace) { return judge_run(folder, judge, evaluating.regrade, pace); });
}

}  // namespace

Status run_evaluation(const EvalOptions& evaluating, const CommonOptions& options) {
  const eval::Study study{
      .questions = choose(eval::read_dataset(evaluating.dataset, evaluating.choice.model), evaluating.choice),
      .cells = cells_of(evaluating),
      .policy_path = options.policy,
      .folder = options.output.empty() ? "eval-run" : options.output,
      .retry_errors = evaluating.retry_errors};
  const bool judged = !evaluating.judge.empty();
  const llm::Settings judge = judged ? judge_beside(evaluating, study.cells[0].llm) : llm::Settings();
  const Workspace workspace(read_policy(options.policy));
  Status status = carry_out("answered", "--retry-errors asks again", evaluating.jobs,
                            [&](const eval::Pace& pace) { return run_study(study, workspace, pace); });
  if (!judged) fmt::print(stderr, "Next: bimq eval judge {} --judge PROVIDER:NAME\n", printable(study.folder));
  if (!judged || status != Status::kAnswered) return status;
  status = grade(eval::RunFolder(study.folder), judge, evaluating);
  score_grades({.paths = {study.folder}}, {.format = options.format});
  return status;
}

Status judge_evaluation(const EvalOptions& evaluating, const CommonOptions& options) {
  if (!options.output.empty()) throw usage_error("grades go into the run's folder, so there is no --output");
  if (evaluating.choice.any() && evaluating.answers.empty()) throw usage_error("filters choose among --answers only");
  const llm::Settings judge = evaluating.grades.empty() ? judge_of(evaluating, evaluating.talk) : llm::Settings();
  const eval::RunFolder folder = evaluating.answers.empty() ? eval::RunFolder(evaluating.folder)
                                                            : import_answers(evaluating.answers, evaluating.dataset,
                                                                             evaluating.choice, evaluating.folder);
  if (evaluating.grades.empty()) return grade(folder, judge, evaluating);
  fmt::print(stderr, "imported {}.\n", counted(import_grades(evaluating.grades, folder), "grade"));
  return Status::kAnswered;
}

Status learn_tools(const EvalOptions& evaluating, const CommonOptions& options) {
  if (format_of({.format = options.format}) == "csv") throw usage_error("learn writes a table or JSON");
  eval::Course course{.dataset = evaluating.dataset,
                      .choice = evaluating.choice,
                      .pupil = {answering_llms(evaluating).front(), evaluating.limits.method()},
                      .folder = options.output.empty() ? "learned-tools" : options.output,
                      .most_tools = evaluating.most_tools};
  course.pupil.method.augment =
      evaluating.augments.empty() ? agent::Augment::kTools : agent::augment_named(evaluating.augments[0]);
  course.judge = judge_beside(evaluating, course.pupil.llm);
  const Datum result = learn(course, Workspace(read_policy(options.policy)), [](const Datum& lesson) {
                         const std::string line =
                             fmt::format("question {}: {}  {} {}", lesson["id"].text(), lesson["result"].text(),
                                         lesson["action"].text(), lesson["tool"].text());
                         fmt::print(stderr, "{}\n", printable(trim(line)));
                       }).set("folder", course.folder);
  write_listing(result, render_record(result), {.format = options.format});
  return Status::kAnswered;
}

}  // namespace bimq::cli
