#pragma once

#include <span>
#include <string>

#include "cli/commands.hpp"

namespace bimq::cli {

struct ExportOptions {
  bool join = false;  // A folder is one model, as it is for a query. Several paths always are.
  bool skip_damaged = false;
};

void run_export(std::span<const std::string> paths, const ExportOptions& exporting, const CommonOptions& options);

}  // namespace bimq::cli
