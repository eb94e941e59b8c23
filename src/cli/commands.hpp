#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/datum.hpp"
#include "engine/policy_file.hpp"
#include "workspace/workspace.hpp"

// What each command does, once its words have been parsed. Each throws an Error on failure.
namespace bimq::cli {

// The program's exit status.
enum class Status : uint8_t { kAnswered, kCheckFailed, kBadInput, kRefused, kAbstained, kSystemError };

struct CommonOptions {
  std::string format;  // Empty: by the output file's ending, else a table.
  std::string limit;
  std::string output;
  std::string policy;
  size_t threads = 0;
};

struct ServeOptions {
  std::vector<std::string> models;
  bool as_one = false;
  std::string http;  // [HOST:]PORT; empty for stdio.
  std::string audit_log;
  std::string tools;
  size_t memory_megabytes = 0;  // 0 for the default.
  std::vector<std::string> allowed_origins;
};

// `model` is its files and folders. `settings` are key=value.
void run_query(const std::string& name, std::span<const std::string> model, const std::vector<std::string>& settings,
               const CommonOptions& options);
// Each revision is a file or a folder.
void run_diff(const std::string& before, const std::string& after, const std::vector<std::string>& settings,
              const CommonOptions& options);
// `rules_path` may be "-" for standard input. Gives kCheckFailed, or else kRefused if anything is not checkable.
Status run_check(std::span<const std::string> model, const std::string& rules_path, const CommonOptions& options);
// Saves the Speckle version at `url` as the output file, and says on standard output what was saved.
void run_pull(const std::string& url, const CommonOptions& options);
// The text of a script or statement, from a file or, for "-", standard input.
std::string read_program(const std::string& path);
// All of them, or one in full.
void list_queries(const std::string& name, const CommonOptions& options);
void list_rules(const CommonOptions& options);
// `model` may be empty. If `strict`, a warning fails the check.
Status check_policy(const std::string& policy_path, std::span<const std::string> model, bool strict,
                    const CommonOptions& options);
// On the model, or on a generated one with that many elements.
void run_bench(std::span<const std::string> model, size_t synthetic, const CommonOptions& options);
void serve(const ServeOptions& serving, const CommonOptions& options);

}  // namespace bimq::cli
