#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agent/method.hpp"
#include "llm/chat.hpp"

namespace bimq::agent {

// Which calls a mode allows in each reply to one question. A static mode runs one script, perhaps after one round of
// searches.
class Rounds {
 public:
  explicit Rounds(const Method& method);

  // What the LLM must be told of the coming round. Empty if it may call as it likes, or no round is left.
  [[nodiscard]] std::string_view instruction() const;
  [[nodiscard]] bool any_left() const { return next_ != Round::kNone; }

  // Spends a round, and gives a fault to each call that it does not allow.
  void admit(std::vector<llm::Call>& calls);
  // Asked for one script, LLMs often write it out instead of making the call. That spends the last round.
  std::optional<llm::Call> admit_written_script(const std::string& text);

 private:
  enum class Round : uint8_t { kFree, kSearches, kScript, kNone };

  Round next_ = Round::kFree;
};

}  // namespace bimq::agent
