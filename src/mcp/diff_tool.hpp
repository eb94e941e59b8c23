#pragma once

#include "query/call.hpp"
#include "workspace/workspace.hpp"

namespace bimq::mcp {

// Loads two models at once and compares them, for bim_diff and `bimq diff`. Each is its files and folders.
Datum diff_models(Workspace& workspace, std::span<const std::string> before, std::span<const std::string> after,
                  const Arguments& arguments, Audience audience);

}  // namespace bimq::mcp
