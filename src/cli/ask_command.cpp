#include "cli/ask_command.hpp"

#include <cstdio>

#include "agent/conversation.hpp"
#include "agent/tool_folder.hpp"
#include "agent/transcript.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/output_file.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "render/formats.hpp"

namespace bimq::cli {
namespace {

void check_question(std::string_view question) {
  if (question.size() > limits::kRequestBytes) {
    throw usage_error("a question has at most {} bytes", limits::kRequestBytes);
  }
  if (trim(question).empty()) throw usage_error("the question is empty");
  if (!is_utf8(question)) throw usage_error("the question is not UTF-8 text");
}

// Nothing at the end of standard input. One byte past the limit shows that there was more.
std::optional<std::string> read_line() {
  std::string line;
  for (int byte = 0; line.size() <= limits::kRequestBytes && (byte = std::getchar()) != '\n';) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    line += static_cast<char>(byte);
  }
  return line;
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
  }

  Status ask(const std::string& question) {
    const agent::Outcome outcome = conversation_.ask(question);
    // What was paid for reaches one of the two, if the other cannot be written.
    try {
      save(outcome);
    } catch (const Error&) {
      show(outcome);
      throw;
    }
    show(outcome);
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
    for (;;) {
      if (prompts) std::fputs("\n> ", stderr);
      const std::optional<std::string> line = read_line();
      if (!line || trim(*line) == "exit" || trim(*line) == "quit") return status;
      if (trim(*line).empty() && line->size() <= limits::kRequestBytes) continue;
      check_question(*line);
      status = ask(std::string(trim(*line)));
    }
  }

 private:
  void save(const agent::Outcome& outcome) {
    if (asking_.transcript.empty()) return;
    add_to_transcript(transcript_, outcome);
    write_file(asking_.transcript, render_json(transcript_));
  }

  void show(const agent::Outcome& outcome) const {
    if (!outcome.error.empty()) return fmt::print(stderr, "bimq: {}\n", printable_lines(outcome.error));
    write_text(format_of(options_) == "json" ? render_json(to_datum(outcome)) : text_of(outcome), options_);
  }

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
  // Before anything is spent.
  for (const std::string& path : {asking.transcript, options.output}) {
    if (!path.empty()) require_writable(path);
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
