#include "eval/run.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "agent/conversation.hpp"
#include "agent/transcript.hpp"
#include "base/json.hpp"
#include "base/parallel.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "eval/journal.hpp"
#include "eval/run_folder.hpp"

namespace bimq::eval {
namespace {

// Loaded by the first of its jobs, and freed after the last.
class SharedModel {
 public:
  void expect_job() { ++waiting_; }

  std::shared_ptr<const PinnedModel> take(const Workspace& workspace, const std::string& path) {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    try {
      if (!model_) model_ = std::make_shared<PinnedModel>(workspace, path);
    } catch (const Error&) {
      failure_ = std::current_exception();
      throw;
    }
    return --waiting_ == 0 ? std::move(model_) : model_;
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const PinnedModel> model_;
  std::exception_ptr failure_;
  size_t waiting_ = 0;
};

// By the dataset's names for them, so that the dataset may move.
Datum model_hashes(const std::vector<Question>& questions, const Workspace& workspace) {
  std::map<std::string, std::string> paths;
  for (const Question& question : questions) paths[question.project + '/' + question.model] = question.model_path;
  Datum::Members hashes(paths.begin(), paths.end());
  parallel_for(hashes.size(), 1, [&](size_t at, size_t) {
    hashes[at].second = sha256_of_model(workspace, std::string(hashes[at].second.text()));
  });
  return hashes;
}

// All that decides what an answer is worth. Addresses, keys, retries and pace may differ on a resume.
Datum settings_of(const Study& study, const Workspace& workspace) {
  Datum cells = Datum::list();
  Datum tools;
  for (const Cell& cell : study.cells) {
    cells.push(Datum::object()
                   .set("name", cell.name())
                   .set("llm", cell.llm.spelling)
                   .set("mode", name_of(cell.method.mode))
                   .set("augment", name_of(cell.method.augment)));
    if (!cell.method.toolbox) continue;
    tools = Datum::object();
    for (const LuaTool& tool : cell.method.toolbox->tools()) tools.set(tool.name, sha256(tool.code));
  }
  const Cell& first = study.cells.front();
  return Datum::object()
      .set("cells", std::move(cells))
      .set("max_steps", first.method.max_steps)
      .set("max_tokens", first.method.max_tokens)
      .set("max_seconds", first.method.max_time.count())
      .set("effort", Datum::text_or_null(first.llm.effort))
      .set("max_output_tokens", first.llm.max_output_tokens)
      .set("prompt_sha256", sha256(agent::prompt()))
      .set("policy_sha256", study.policy_path.empty() ? Datum() : Datum(agent::hash_of_file(study.policy_path)))
      .set("tools", std::move(tools))
      .set("models", model_hashes(study.questions, workspace));
}

// The question's text is all that the agent gets of it.
agent::Outcome answer(const Question& question, const Cell& cell, SharedModel& shared, const Workspace& workspace) {
  try {
    const std::shared_ptr<const PinnedModel> model = shared.take(workspace, question.model_path);
    return agent::Conversation(*model, cell.method, cell.llm).ask(question.text);
  } catch (const Error& error) {
    return {.question = question.text, .error = error.what()};
  }
}

}  // namespace

std::string Cell::name() const {
  return fmt::format("{}/{}/{}", llm.spelling, name_of(method.mode), name_of(method.augment));
}

Datum answer_record(const agent::Outcome& outcome) {
  constexpr size_t kResultBytes = 2000;
  Datum calls = Datum::list();
  for (const agent::Finding& finding : outcome.findings) {
    const std::string_view start = utf8_prefix(finding.text, kResultBytes);
    calls.push(Datum::object()
                   .set("tool", finding.tool)
                   .set("arguments", finding.arguments)
                   .set("result", fmt::format("{}{}", start, start.size() < finding.text.size() ? "..." : ""))
                   .set("failed", finding.failed())
                   .set("digest", finding.reply["digest"]));
  }
  const std::string_view status = outcome.abstained ? "abstained" : "answered";
  return to_datum(outcome).set("status", outcome.error.empty() ? status : "error").set("calls", std::move(calls));
}

Tally run_study(const Study& study, const Workspace& workspace, const Pace& pace) {
  require_models(study.questions);
  const RunFolder folder = RunFolder::start(study.folder, settings_of(study, workspace), study.questions);
  Journal journal(folder.answers_path());
  const RunFolder::Latest earlier = folder.answers();

  std::vector<std::pair<const Question*, const Cell*>> jobs;
  std::map<std::string, SharedModel> models;
  size_t errors_left = 0;
  for (const Question& question : study.questions) {
    for (const Cell& cell : study.cells) {
      const auto found = earlier.find({cell.name(), question.id});
      const bool failed = found != earlier.end() && found->second["status"].text() == "error";
      if (found == earlier.end() || (failed && study.retry_errors)) {
        jobs.emplace_back(&question, &cell);
        models[question.model_path].expect_job();
      } else if (failed) {
        ++errors_left;
      }
    }
  }
  // So that few models are in memory at once.
  std::ranges::stable_sort(jobs, {}, [](const auto& job) -> const std::string& { return job.first->model_path; });

  const size_t done_before = (study.questions.size() * study.cells.size()) - jobs.size();
  Tally tally = run_batch(jobs.size(), done_before, pace, [&](size_t at) {
    const auto [question, cell] = jobs[at];
    const agent::Outcome outcome = answer(*question, *cell, models.at(question->model_path), workspace);
    Datum record = answer_record(outcome);
    record.members()->insert(record.members()->begin(), {{"cell", cell->name()}, {"id", question->id}});
    journal.append(record);
    return outcome.error;
  });
  tally.errors += errors_left;
  return tally;
}

}  // namespace bimq::eval
