#pragma once

#include <functional>
#include <string>

#include "cli/agent_options.hpp"
#include "cli/commands.hpp"

namespace bimq::cli {

// Adds a command to the command line, and gives it to add its options to.
using AddCommand =
    std::function<CLI::App&(const std::string& name, const std::string& description, std::function<Status()> action)>;

// The words of the commands that talk to an LLM, or check what one said.
void add_agent_commands(const AddCommand& add, const CommonOptions& options);

}  // namespace bimq::cli
