#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agent/dialogue.hpp"
#include "agent/explorer.hpp"
#include "eval/learn/library.hpp"
#include "workspace/pinned_model.hpp"

namespace bimq::eval {

// A tool that ran without an error on each model.
struct Candidate {
  LuaTool tool;
  Datum trials;  // {model, result} for each.
};

// An LLM that writes or repairs one tool, in a loop of its own.
class Smith {
 public:
  // The first model is the question's. `suspects` are the tools of which one may be repaired; with none, it creates.
  Smith(const llm::Settings& settings, const ToolLibrary& library, std::vector<const PinnedModel*> models,
        std::vector<std::string> suspects, llm::Usage& usage);

  // Nothing if it sees no need, or runs out of turns. It may be told more, and asked again.
  std::optional<Candidate> work(std::string message);
  // The suspect that it last tried to repair, if any.
  [[nodiscard]] const std::string& blamed() const { return blamed_; }

 private:
  [[nodiscard]] std::vector<llm::Tool> tools() const;
  // Throws an error that says what to mend.
  Candidate try_out(const Datum& proposal);

  const ToolLibrary& library_;
  std::vector<const PinnedModel*> models_;
  std::vector<std::string> suspects_;
  llm::Usage& usage_;
  agent::Explorer explorer_;
  agent::Dialogue dialogue_;
  std::string blamed_;
};

}  // namespace bimq::eval
