#pragma once

#include <string>

#include "cli/commands.hpp"

namespace bimq::cli {

// Saves the Speckle version at `url` as the output file, and says on standard output what was saved.
void run_pull(const std::string& url, const CommonOptions& options);

}  // namespace bimq::cli
