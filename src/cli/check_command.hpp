#pragma once

#include "cli/commands.hpp"

namespace bimq::cli {

// `rules_path` may be "-" for standard input. Gives kCheckFailed, or else kRefused if anything is not checkable.
Status run_check(std::span<const std::string> model, const std::string& rules_path, const CommonOptions& options);

}  // namespace bimq::cli
