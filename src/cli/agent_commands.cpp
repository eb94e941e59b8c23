#include "cli/agent_commands.hpp"

#include <CLI/CLI.hpp>

#include "cli/ask_command.hpp"

namespace bimq::cli {
namespace {

constexpr int64_t kMostSeconds = 1'000'000;

void add_llm(CLI::App& command, std::string& llm) {
  command.add_option("--llm", llm, "anthropic:NAME, openai:NAME, ollama:NAME or compatible:NAME (BIMQ_LLM)")
      ->type_name("PROVIDER:NAME");
}

void add_ask(const AddCommand& add, const CommonOptions& options) {
  const auto asking = std::make_shared<AskOptions>();
  CLI::App& command = add("ask", "Have an LLM explore a model and answer, with checked evidence",
                          [=, &options] { return ask(*asking, options); });
  command.add_option("MODEL", asking->model, "A model file")->required();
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
  const auto paths = std::make_shared<std::pair<std::string, std::string>>();
  CLI::App& command = add("verify", "Replay a transcript's evidence, with no LLM",
                          [=, &options] { return verify(paths->first, paths->second, options); });
  command.add_option("TRANSCRIPT", paths->first, "From `bimq ask --transcript`")->required();
  command.add_option("MODEL,--model", paths->second, "Another revision, or the file in its new place");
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
}

}  // namespace bimq::cli
