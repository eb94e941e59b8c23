#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "llm/chat.hpp"

namespace bimq::llm {

// Ollama drops the oldest messages of a conversation that outgrows its context, and replies as if it had not. This
// tells so from the tokens that it says it read. Its tokeniser is not at hand, so what was added since the last reply
// is known only between two bounds; when in doubt, the conversation does not fit.
class ContextWatch {
 public:
  ContextWatch(std::string_view system_prompt, std::string_view tools);

  void add_message(std::string_view text);
  // A chat template may keep or leave out the reasoning of any turn.
  void add_reasoning(std::string_view text);

  // For each reply, before it is added. Throws Overflow if the LLM may not have seen the whole conversation.
  void check(const Usage& usage, bool with_tools, std::optional<uint64_t> context);

 private:
  struct Tokens {
    uint64_t least = 0;
    uint64_t most = 0;
  };

  static Tokens estimate(std::string_view text);

  Tokens tools_;
  Tokens prompt_;  // As last counted, and what was added since.
  bool with_tools_ = false;
  uint64_t reasoning_ = 0;
  uint64_t newest_message_ = 0;
  uint64_t largest_older_message_ = 0;
};

}  // namespace bimq::llm
