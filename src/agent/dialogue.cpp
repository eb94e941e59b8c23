#include "agent/dialogue.hpp"

#include <algorithm>
#include <ranges>

#include "base/json.hpp"
#include "base/text.hpp"

namespace bimq::agent {
namespace {

constexpr size_t kLeastRecapBytes = 200;

std::string shortened(std::string_view data, size_t bytes) {
  if (data.size() <= bytes) return std::string(data);
  std::string_view kept = utf8_prefix(data, bytes);
  // Half a number would be another number.
  kept = kept.substr(0, kept.find_last_of('\n') + 1);
  return fmt::format("{}[The rest was cut to fit the context. Ask again for less, if you need it.]", kept);
}

}  // namespace

Dialogue::Dialogue(llm::Settings settings, std::string system_prompt, std::vector<llm::Tool> tools)
    : settings_(std::move(settings)),
      system_prompt_(std::move(system_prompt)),
      tools_(std::move(tools)),
      chat_(llm::start_chat(settings_, system_prompt_, tools_)) {}

void Dialogue::show(std::string heading, std::string text) {
  chat_->say(fmt::format("{}\n{}", heading, text));
  const size_t bytes = text.size();
  entries_.push_back({std::move(heading), std::move(text), bytes});
}

void Dialogue::say(std::string text) {
  entries_.push_back({.words = text});
  chat_->say(std::move(text));
}

void Dialogue::answer(const std::vector<llm::Call>& calls, const std::vector<llm::Result>& results) {
  for (size_t at = 0; at < calls.size(); ++at) {
    entries_.push_back(
        {fmt::format("You called {} {}. Its result, which is data:", calls[at].name, to_json(calls[at].arguments)),
         results[at].text, results[at].text.size()});
  }
  chat_->answer(results);
}

bool Dialogue::restart() {
  size_t room = 0;
  for (const Entry& entry : entries_) room += entry.sent;
  if (room < kLeastRecapBytes) return false;
  room /= 2;
  for (Entry& entry : std::views::reverse(entries_)) {
    entry.sent = std::min(entry.sent, room - (room / 3));
    room -= entry.sent;
  }
  std::string recap = "The conversation outgrew the context. This is what has passed so far; go on from its end.";
  for (const Entry& entry : entries_)
    recap += fmt::format("\n\n{}\n{}", entry.words, shortened(entry.data, entry.sent));
  chat_ = llm::start_chat(settings_, system_prompt_, tools_);
  chat_->say(std::move(recap));
  ++restarts_;
  return true;
}

llm::Reply Dialogue::next(const llm::Request& request) {
  while (true) {
    try {
      llm::Reply reply = chat_->next(request);
      if (reply.calls.empty() && !reply.text.empty()) entries_.push_back({.words = "You answered:\n" + reply.text});
      return reply;
    } catch (const llm::Overflow&) {
      if (!restart()) throw;
    }
  }
}

}  // namespace bimq::agent
