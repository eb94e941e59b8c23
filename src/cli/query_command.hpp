#pragma once

#include <functional>

#include "cli/commands.hpp"
#include "query/registry.hpp"

namespace bimq::cli {

// Checks the settings, keeps the output off every path in `model`, and writes the reply that `ask` gives.
void run_primitive(const Primitive& primitive, std::span<const std::string> model,
                   const std::vector<std::string>& settings, const CommonOptions& options,
                   const std::function<Datum(Workspace&, const Arguments&)>& ask);

}  // namespace bimq::cli
