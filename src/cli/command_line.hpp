#pragma once

#include "cli/commands.hpp"

namespace bimq::cli {

// Parses the words and runs their command. Throws an Error on failure.
Status run_command_line(int argc, const char* const* argv);

}  // namespace bimq::cli
