#include "llm/context_watch.hpp"

#include <algorithm>

#include "base/ascii.hpp"

namespace bimq::llm {
namespace {

constexpr uint64_t kMostBytesPerToken = 6;  // Prose has about 4.5, and JSON 3.
constexpr uint64_t kMessageTokens = 16;     // What a chat template puts around a message.

uint64_t less(uint64_t count, uint64_t taken) { return count - std::min(count, taken); }

}  // namespace

// At most, each digit, capital and sign is a token, and so are three small letters or spaces.
ContextWatch::Tokens ContextWatch::estimate(std::string_view text) {
  uint64_t thirds = 0;
  for (const char c : text) thirds += (c >= 'a' && c <= 'z') || c == ' ' ? 1 : 3;
  return {.least = text.size() / kMostBytesPerToken, .most = thirds / 3 + kMessageTokens};
}

ContextWatch::ContextWatch(std::string_view system_prompt, std::string_view tools)
    : tools_(estimate(tools)), prompt_(estimate(system_prompt)) {}

void ContextWatch::add_message(std::string_view text) {
  const Tokens tokens = estimate(text);
  prompt_.least += tokens.least;
  prompt_.most += tokens.most;
  largest_older_message_ = std::max(largest_older_message_, newest_message_);
  newest_message_ = tokens.most;
}

void ContextWatch::add_reasoning(std::string_view text) {
  if (text.empty()) return;
  const uint64_t most = estimate(text).most;
  prompt_.most += most;
  newest_message_ += most;
  reasoning_ += most;
}

void ContextWatch::check(const Usage& usage, bool with_tools, std::optional<uint64_t> context) {
  Tokens sent = prompt_;
  if (with_tools && !with_tools_) sent = {.least = sent.least + tools_.least, .most = sent.most + tools_.most};
  if (!with_tools && with_tools_)
    sent = {.least = less(sent.least, tools_.most), .most = less(sent.most, tools_.least)};

  const bool too_few_read = usage.input > 0 && usage.input < less(sent.least, reasoning_);
  bool overflows = too_few_read;
  if (context) {
    // Ollama drops no more than it must, so the last message that it dropped would not have fitted.
    const bool nearly_full = usage.input + largest_older_message_ > *context;
    const bool full = usage.input + usage.output >= *context || (usage.input == 0 && sent.least > *context);
    overflows = full || (sent.most > *context && (too_few_read || nearly_full));
  }
  if (overflows) {
    throw Overflow(fmt::format(
        "the conversation outgrows Ollama's context{}, and Ollama drops what does not fit. Raise it in Ollama's "
        "settings, or start the server as OLLAMA_CONTEXT_LENGTH={} ollama serve",
        context ? fmt::format(" of {} tokens", *context) : "", std::max<uint64_t>(65'536, 2 * context.value_or(0))));
  }
  prompt_ = usage.input > 0 ? Tokens{.least = usage.input, .most = usage.input} : sent;
  with_tools_ = with_tools;
}

}  // namespace bimq::llm
