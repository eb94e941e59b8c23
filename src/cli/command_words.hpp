#pragma once

#include <functional>
#include <string>

#include "cli/commands.hpp"
#include "cli/self_description.hpp"

// Each command's arguments and options, and what runs it.
namespace bimq::cli {

using Action = std::function<Status()>;

inline Action always_answers(const std::function<void()>& work) {
  return [work] { return work(), Status::kAnswered; };
}

// Adds a command to the command line, and gives it to add its options to.
using AddCommand = std::function<CLI::App&(const std::string& name, const std::string& description, Action action)>;

// Those that need no LLM.
void add_model_commands(const AddCommand& add, const CommonOptions& options);
// Those that talk to an LLM, or check what one said.
void add_agent_commands(const AddCommand& add, const CommonOptions& options);

}  // namespace bimq::cli
