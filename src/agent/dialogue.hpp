#pragma once

#include <memory>
#include <string>
#include <vector>

#include "llm/chat.hpp"

namespace bimq::agent {

// A Chat that outlives its context window. Trimming a history breaks the signatures of reasoning blocks, so on an
// overflow it starts a new Chat from a recap, in which results are shortened, the oldest most.
class Dialogue {
 public:
  Dialogue(llm::Settings settings, std::string system_prompt, std::vector<llm::Tool> tools);

  // Data that opens the dialogue. It is shortened like a result.
  void show(std::string heading, std::string text);
  void say(std::string text);
  // One result for each call of the last reply.
  void answer(const std::vector<llm::Call>& calls, const std::vector<llm::Result>& results);
  // Throws Overflow only if nothing is left to shorten.
  llm::Reply next(const llm::Request& request);

  [[nodiscard]] size_t restarts() const { return restarts_; }

 private:
  struct Entry {
    std::string words;  // Kept whole.
    std::string data;
    size_t sent = 0;  // The bytes of `data` in the present Chat.
  };

  bool restart();

  llm::Settings settings_;
  std::string system_prompt_;
  std::vector<llm::Tool> tools_;
  std::unique_ptr<llm::Chat> chat_;
  std::vector<Entry> entries_;
  size_t restarts_ = 0;
};

}  // namespace bimq::agent
