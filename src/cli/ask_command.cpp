#include "cli/ask_command.hpp"

#include <iostream>

#include "agent/conversation.hpp"
#include "agent/tool_folder.hpp"
#include "agent/transcript.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "render/formats.hpp"

namespace bimq::cli {
namespace {

void check_question(std::string_view question) {
  if (trim(question).empty()) throw usage_error("the question is empty");
  if (!is_utf8(question)) throw usage_error("the question is not UTF-8 text");
  if (question.size() > limits::kRequestBytes)
    throw usage_error("a question has at most {} bytes", limits::kRequestBytes);
}

std::string text_of(const agent::Outcome& outcome) {
  std::string text = fmt::format("{}{}\n", outcome.abstained ? "No answer: " : "", printable_lines(outcome.text));
  if (!outcome.limit.empty()) text += fmt::format("\nThe limit of {} ended the search early.\n", outcome.limit);
  return text + describe_grounding(outcome.grounding.citations, outcome.grounding.unsupported);
}

class Asker {
 public:
  Asker(const AskOptions& asking, const CommonOptions& options, const agent::Method& method,
        const llm::Settings& settings, const PinnedModel& model)
      : asking_(asking), options_(options), conversation_(model, method, settings, [&](size_t step, auto line) {
          if (!asking.quiet) fmt::print(stderr, "[{}] {}\n", step, line);
        }) {
    if (asking.transcript.empty()) return;
    transcript_ =
        start_transcript(model, {asking.model, options.policy, settings.spelling}, method, conversation_.summary());
    save();  // A path that cannot be written fails before anything is spent.
  }

  Status ask(const std::string& question) {
    const agent::Outcome outcome = conversation_.ask(question);
    if (outcome.error.empty()) {
      const bool json = format_of(options_) == "json";
      const Datum result = to_datum(outcome);
      write_text(json ? render_json(result) : text_of(outcome), options_);
    } else {
      fmt::print(stderr, "bimq: {}\n", printable_lines(outcome.error));
    }
    if (!asking_.transcript.empty()) {
      add_to_transcript(transcript_, outcome);
      save();
    }
    if (!asking_.quiet && outcome.steps > 0) {
      fmt::print(stderr, "{}, {} tokens in ({} cached), {} out, {:.1f} s\n", counted(outcome.steps, "step"),
                 outcome.usage.input, outcome.usage.cache_read, outcome.usage.output, outcome.seconds);
    }
    if (!outcome.error.empty()) return Status::kSystemError;
    return outcome.abstained ? Status::kAbstained : Status::kAnswered;
  }

  // Its status is the last question's.
  Status converse() {
    const bool prompts = is_terminal(stdin);
    if (prompts) std::fputs("Ask about the model. `exit` or Ctrl-D ends.\n", stderr);
    Status status = Status::kAnswered;
    for (std::string line;;) {
      if (prompts) std::fputs("\n> ", stderr);
      if (!std::getline(std::cin, line) || trim(line) == "exit" || trim(line) == "quit") return status;
      if (trim(line).empty()) continue;
      check_question(line);
      status = ask(std::string(trim(line)));
    }
  }

 private:
  void save() const { write_file(asking_.transcript, render_json(transcript_)); }

  const AskOptions& asking_;
  const CommonOptions& options_;
  agent::Conversation conversation_;
  Datum transcript_;
};

}  // namespace

Status ask(const AskOptions& asking, const CommonOptions& options) {
  if (format_of(options) == "csv" || !options.limit.empty())
    throw usage_error("ask writes text or JSON, and has no --limit");
  if (asking.question) check_question(*asking.question);
  if (!asking.question && !options.output.empty()) throw usage_error("to keep a conversation, use --transcript");
  if (!asking.transcript.empty() && asking.transcript == options.output) {
    throw usage_error("--transcript and --output name the same file");
  }
  for (const std::string& path : asking.model) {
    protect_input(path, options);
    protect_input(path, {.output = asking.transcript, .policy = options.policy});
  }

  agent::Method method = asking.limits.method();
  method.mode = agent::mode_named(asking.mode);
  method.augment = agent::augment_named(asking.augment);
  method.toolbox = agent::read_toolbox(asking.tools);
  if (method.augment == agent::Augment::kTools && !method.toolbox)
    throw usage_error("--augment tools needs --tools DIR");
  llm::Settings settings = asking.talk.settings(asking.llm);
  if (!asking.quiet) settings.on_retry = [](std::string_view why) { fmt::print(stderr, "{}\n", printable(why)); };

  const Workspace workspace(read_policy(options.policy));
  std::optional<PinnedModel> model;
  with_progress([&] { return model.emplace(workspace, asking.model), Datum(); });
  Asker asker(asking, options, method, settings, model.value());  // NOLINT(bugprone-unchecked-optional-access)
  return asking.question ? asker.ask(*asking.question) : asker.converse();
}

}  // namespace bimq::cli
