#include <CLI/CLI.hpp>

#include "cli/ask_command.hpp"
#include "cli/command_words.hpp"
#include "cli/eval_command.hpp"
#include "cli/model_arguments.hpp"
#include "cli/score_command.hpp"

namespace bimq::cli {
namespace {

constexpr int64_t kMostSeconds = 1'000'000;

template <typename Names>
CLI::Option* add_llm(CLI::App& command, Names& llm) {
  return command.add_option("--llm", llm, "anthropic:NAME, openai:NAME, ollama:NAME or compatible:NAME (BIMQ_LLM)")
      ->type_name("PROVIDER:NAME")
      ->allow_extra_args(false);
}

// With commas, or given several times.
CLI::Option* add_list(CLI::App& command, const char* name, std::vector<std::string>& values, const char* description) {
  return command.add_option(name, values, description)->delimiter(',')->allow_extra_args(false);
}

void add_choice(CLI::App& command, eval::Choice& choice) {
  add_list(command, "--split", choice.splits, "Only these splits: train, test");
  add_list(command, "--project", choice.projects, "Only these projects");
  add_list(command, "--category", choice.categories, "Only these categories");
  add_list(command, "--id", choice.ids, "Only these questions");
  command.add_option("--sample", choice.sample, "So many of them, at random")->check(CLI::Range(1, 1'000'000'000));
  command.add_option("--seed", choice.seed, "For the sample")->capture_default_str();
}

// What eval run and learn share.
void add_study(CLI::App& command, EvalOptions& evaluating) {
  command.add_option("DATASET", evaluating.dataset, "ifc-bench's folder, or a CSV file of questions")->required();
  add_choice(command, evaluating.choice);
  command.add_option("--model", evaluating.choice.model, "For the questions that name none")->type_name("FILE");
  command.add_option("--judge", evaluating.judge, "The LLM that grades")->type_name("PROVIDER:NAME");
  command.add_option("--judge-base-url", evaluating.judge_base_url, "Where its service is")->type_name("URL");
  evaluating.limits.add_to(command);
  evaluating.talk.add_to(command);
}

void add_jobs(CLI::App& command, size_t& jobs) {
  command.add_option("-j,--jobs", jobs, "Questions in hand at once")->check(CLI::Range(1, 256))->capture_default_str();
}

void add_eval_run(CLI::App& command, EvalOptions& evaluating) {
  add_llm(command, evaluating.llms)->delimiter(',');
  add_list(command, "--mode", evaluating.modes, "adaptive (the default), static, static-docs");
  add_list(command, "--augment", evaluating.augments, "none, docs, builtin (the default), tools");
  command.add_option("--tools", evaluating.tools, "The folder of Lua tools for --augment tools")->type_name("DIR");
  command.add_flag("--retry-errors", evaluating.retry_errors, "Ask again what ended in a system error");
  add_jobs(command, evaluating.jobs);
  add_study(command, evaluating);
  command.footer(
      "Lists have commas, and each combination of --llm, --mode and --augment is a cell.\n"
      "-o DIR names the run's folder (eval-run). The same command resumes it.");
}

void add_eval_judge(CLI::App& command, EvalOptions& evaluating) {
  command.add_option("RUN", evaluating.folder, "A run's folder; with --answers, the one to make")->required();
  CLI::Option* judge = command.add_option("--judge,--llm", evaluating.judge, "The LLM that grades (BIMQ_JUDGE)")
                           ->type_name("PROVIDER:NAME");
  command.add_flag("--regrade", evaluating.regrade, "Replace another judge's grades");
  command.add_option("--grades", evaluating.grades, "Take the grades from this file instead")->excludes(judge);
  CLI::Option* answers =
      command.add_option("--answers", evaluating.answers, "Another system's, as rows of id and answer");
  answers->needs(command.add_option("--dataset", evaluating.dataset, "The questions of --answers")->needs(answers));
  add_choice(command, evaluating.choice);
  add_jobs(command, evaluating.jobs);
  evaluating.talk.add_to(command);
}

void add_scoring(CLI::App& command, ScoreOptions& scoring) {
  command.add_option("RUN", scoring.paths, "Runs' folders, or files of grades")->required();
  command.add_option("--price", scoring.prices, "For a million tokens")
      ->type_name("[LLM=]IN,OUT[,CACHE_READ[,CACHE_WRITE]]")
      ->allow_extra_args(false);
  command.add_option("--seed", scoring.seed, "For the bootstrap")->capture_default_str();
  command.add_option("--resamples", scoring.resamples, "Of the bootstrap")
      ->check(CLI::Range(100, 1'000'000))
      ->capture_default_str();
}

void add_eval(const AddCommand& add, const CommonOptions& options) {
  struct Given {
    EvalOptions evaluating;
    ScoreOptions scoring;
    const CLI::App* command = nullptr;
  };
  const auto given = std::make_shared<Given>();
  CLI::App& command = add("eval", "Measure the agent on ifc-bench or your own questions", [=, &options] {
    if (given->command->got_subcommand("run")) return run_evaluation(given->evaluating, options);
    if (given->command->got_subcommand("judge")) return judge_evaluation(given->evaluating, options);
    (given->command->got_subcommand("score") ? score_grades : write_report)(given->scoring, options);
    return Status::kAnswered;
  });
  given->command = command.require_subcommand(1);
  add_eval_run(*command.add_subcommand("run", "Answer a dataset's questions"), given->evaluating);
  add_eval_judge(*command.add_subcommand("judge", "Grade the answers"), given->evaluating);
  add_scoring(*command.add_subcommand("score", "Give accuracy, intervals, tests and cost"), given->scoring);
  add_scoring(*command.add_subcommand("report", "Write all that as a page, with each answer"), given->scoring);
}

void add_learn(const AddCommand& add, const CommonOptions& options) {
  const auto evaluating = std::make_shared<EvalOptions>();
  CLI::App& command = add("learn", "Have an LLM write Lua tools from training questions",
                          [=, &options] { return learn_tools(*evaluating, options); });
  add_llm(command, evaluating->llms)->expected(1);
  add_list(command, "--augment", evaluating->augments, "What it has besides its tools: docs or builtin")->expected(1);
  command.add_option("--max-tools", evaluating->most_tools, "Past these, the worst go")
      ->check(CLI::Range(1, 100))
      ->capture_default_str();
  add_study(command, *evaluating);
  command.footer("-o DIR names the folder of tools (learned-tools). The same command resumes it.");
}

void add_ask(const AddCommand& add, const CommonOptions& options) {
  const auto asking = std::make_shared<AskOptions>();
  const auto model = std::make_shared<ModelArguments>();
  CLI::App& command = add("ask", "Have an LLM explore a model and answer, with checked evidence", [=, &options] {
    if (!asking->question) asking->question = model->take_stray_word();
    asking->model = model->required();
    return ask(*asking, options);
  });
  model->add_to(command);
  command.add_option_function<std::string>(
      "QUESTION", [=](const std::string& text) { asking->question = text; }, "In quotes; with none, a conversation");
  add_llm(command, asking->llm);
  command.add_option("--transcript", asking->transcript, "Save the calls, for `bimq verify`")->type_name("FILE");
  command.add_option("--mode", asking->mode, "adaptive, static or static-docs")->capture_default_str();
  command
      .add_option("--augment", asking->augment, "What the LLM has besides sql and run: none, docs, builtin or tools")
      ->capture_default_str();
  command.add_option("--tools", asking->tools, "A folder of Lua tools")->type_name("DIR");
  command.add_flag("-q,--quiet", asking->quiet, "Show no steps");
  asking->limits.add_to(command);
  asking->talk.add_to(command);
}

void add_verify(const AddCommand& add, const CommonOptions& options) {
  const auto paths = std::make_shared<std::pair<std::string, std::vector<std::string>>>();
  CLI::App& command = add("verify", "Replay a transcript's evidence, with no LLM",
                          [=, &options] { return verify(paths->first, paths->second, options); });
  command.add_option("TRANSCRIPT", paths->first, "From `bimq ask --transcript`")->required();
  command.add_option("MODEL,--model", paths->second, "Another revision, or the files or folder in their new place");
}

}  // namespace

void LlmOptions::add_to(CLI::App& command) {
  command.add_option("--base-url", base_url, "Where the LLM's service is")->type_name("URL");
  command.add_option("--effort", effort, "Of the LLM's reasoning: low, medium, high");
  command.add_option("--max-output-tokens", max_output_tokens, "For one reply")->check(CLI::Range(1, 1'000'000));
  command.add_option("--timeout", timeout_seconds, "Seconds for one request")
      ->check(CLI::Range(int64_t{1}, kMostSeconds))
      ->capture_default_str();
  command.add_option("--retries", retries, "Of a request that fails")->check(CLI::Range(0, 100))->capture_default_str();
}

llm::Settings LlmOptions::settings(const std::string& llm) const {
  llm::Settings settings = llm::configure(llm, base_url);
  settings.effort = effort;
  settings.max_output_tokens = max_output_tokens;
  settings.timeout = std::chrono::seconds(timeout_seconds);
  settings.retries = retries;
  return settings;
}

void LimitOptions::add_to(CLI::App& command) {
  command.add_option("--max-steps", steps, "Replies of the LLM before its answer is forced")
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  command.add_option("--max-tokens", tokens, "Tokens, in and out, before the same")
      ->check(CLI::Range(1, 2'000'000'000))
      ->capture_default_str();
  command.add_option("--max-seconds", seconds, "Seconds before the same")
      ->check(CLI::Range(int64_t{1}, kMostSeconds))
      ->capture_default_str();
}

agent::Method LimitOptions::method() const {
  return {.max_steps = steps, .max_tokens = tokens, .max_time = std::chrono::seconds(seconds)};
}

void add_agent_commands(const AddCommand& add, const CommonOptions& options) {
  add_ask(add, options);
  add_verify(add, options);
  add_eval(add, options);
  add_learn(add, options);
}

}  // namespace bimq::cli
