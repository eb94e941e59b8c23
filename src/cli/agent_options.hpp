#pragma once

#include <string>

#include "agent/method.hpp"
#include "llm/settings.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): the library's.
class App;
}

// The options that ask, eval and learn share.
namespace bimq::cli {

// How to talk to an LLM, but not to which.
struct LlmOptions {
  std::string base_url;
  std::string effort;
  uint64_t max_output_tokens = 0;
  int64_t timeout_seconds = llm::Settings().timeout.count();
  int retries = llm::Settings().retries;

  void add_to(CLI::App& command);
  // `llm` is PROVIDER:NAME, or empty for BIMQ_LLM.
  [[nodiscard]] llm::Settings settings(const std::string& llm) const;
};

struct LimitOptions {
  size_t steps = agent::Method().max_steps;
  uint64_t tokens = agent::Method().max_tokens;
  int64_t seconds = agent::Method().max_time.count();

  void add_to(CLI::App& command);
  [[nodiscard]] agent::Method method() const;
};

}  // namespace bimq::cli
