#pragma once

#include <string>
#include <vector>

#include "cli/agent_options.hpp"
#include "cli/commands.hpp"
#include "eval/dataset.hpp"

namespace bimq::cli {

// For eval run, eval judge and learn, each of which reads a part.
struct EvalOptions {
  std::string dataset;
  eval::Choice choice;
  std::string folder;

  std::vector<std::string> llms;
  std::vector<std::string> modes = {"adaptive"};
  std::vector<std::string> augments;
  std::string tools;
  LlmOptions talk;
  LimitOptions limits;
  size_t jobs = 4;
  bool retry_errors = false;

  std::string judge;
  std::string judge_base_url;
  bool regrade = false;
  std::string answers;
  std::string grades;

  size_t most_tools = 16;
};

Status run_evaluation(const EvalOptions& evaluating, const CommonOptions& options);
Status judge_evaluation(const EvalOptions& evaluating, const CommonOptions& options);
Status learn_tools(const EvalOptions& evaluating, const CommonOptions& options);

}  // namespace bimq::cli
