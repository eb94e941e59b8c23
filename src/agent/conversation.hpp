#pragma once

#include <functional>
#include <string>

#include "agent/dialogue.hpp"
#include "agent/outcome.hpp"
#include "workspace/pinned_model.hpp"

namespace bimq::agent {

// Questions on one model, each of which may build on those before.
class Conversation {
 public:
  // Hears of each call once it has run, and of what else happens on the way.
  using Listener = std::function<void(size_t step, std::string_view line)>;

  Conversation(const PinnedModel& model, const Method& method, const llm::Settings& settings, Listener listener = {});

  // A failure of the LLM's service is in the outcome, beside what was spent until then.
  Outcome ask(const std::string& question);

  // What the LLM starts with.
  [[nodiscard]] const Finding& summary() const { return summary_; }

 private:
  class Inquiry;

  const PinnedModel& model_;
  Method method_;
  Listener listener_;
  Explorer explorer_;
  Finding summary_;
  Dialogue dialogue_;
  Evidence evidence_;
};

}  // namespace bimq::agent
