#pragma once

#include "cli/commands.hpp"

namespace bimq::cli {

// Each revision is a file or a folder. `settings` are key=value.
void run_diff(const std::string& before, const std::string& after, const std::vector<std::string>& settings,
              const CommonOptions& options);

}  // namespace bimq::cli
