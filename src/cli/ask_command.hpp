#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/agent_options.hpp"
#include "cli/commands.hpp"

namespace bimq::cli {

struct AskOptions {
  std::vector<std::string> model;       // Its files and folders.
  std::optional<std::string> question;  // With none, a conversation on standard input.
  std::string llm;
  std::string mode = "adaptive";
  std::string augment = "builtin";
  std::string tools;
  std::string transcript;
  bool quiet = false;
  LlmOptions talk;
  LimitOptions limits;
};

Status ask(const AskOptions& asking, const CommonOptions& options);

// `model` is empty for the transcript's own.
Status verify(const std::string& transcript_path, std::vector<std::string> model, const CommonOptions& options);

}  // namespace bimq::cli
