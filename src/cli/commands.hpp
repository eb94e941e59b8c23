#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/datum.hpp"
#include "workspace/workspace.hpp"

// What each command does, once its words have been parsed. Each throws an Error on failure.
namespace bimq::cli {

struct CommonOptions {
  std::string format;  // Empty: by the output file's ending, else a table.
  std::string limit;
  std::string output;
  size_t threads = 0;
};

// `settings` are key=value.
void run_query(const std::string& name, const std::string& model, const std::vector<std::string>& settings,
               const CommonOptions& options);
// All of them, or one in full.
void list_queries(const std::string& name, const CommonOptions& options);
// On the model, or on a generated one with that many elements.
void run_bench(const std::string& model, size_t synthetic, const CommonOptions& options);
void serve(const std::string& model);

}  // namespace bimq::cli
