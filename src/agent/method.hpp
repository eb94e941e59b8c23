#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>

#include "query/script/toolbox.hpp"

namespace bimq::agent {

enum class Mode : uint8_t {
  kAdaptive,    // Calls and results in turn, until the LLM can answer.
  kStatic,      // One script, run once.
  kStaticDocs,  // The same, after one round of searches in the documentation.
};

// What the LLM has besides `sql`, `run` and any Lua tools.
enum class Augment : uint8_t {
  kNone,
  kDocs,
  kBuiltIn,  // Every primitive.
  kTools,    // Nothing, but there are Lua tools.
};

// How questions are answered.
struct Method {
  Mode mode = Mode::kAdaptive;
  Augment augment = Augment::kBuiltIn;
  std::shared_ptr<const Toolbox> toolbox;  // May be null.

  // For one question. At each the answer is forced.
  size_t max_steps = 25;
  uint64_t max_tokens = 2'000'000;
  std::chrono::seconds max_time{900};

  [[nodiscard]] bool reads_docs_first() const {
    return mode == Mode::kStaticDocs || (mode == Mode::kStatic && augment == Augment::kDocs);
  }
};

// These throw a usage error with the names that there are.
Mode mode_named(std::string_view name);
Augment augment_named(std::string_view name);

std::string_view name_of(Mode mode);
std::string_view name_of(Augment augment);

}  // namespace bimq::agent
