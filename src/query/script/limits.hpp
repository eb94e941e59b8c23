#pragma once

#include <chrono>
#include <cstddef>

#include "base/limits.hpp"

namespace bimq {

// docs/limits.md lists these for users.
struct ScriptLimits {
  std::chrono::milliseconds time = std::chrono::seconds(10);  // For one call.
  size_t memory_bytes = 256 * limits::kMiB;                   // For one script, and for all idle sessions together.
  size_t string_bytes = 16 * limits::kMiB;                    // This bounds how long one instruction can take.
  size_t output_bytes = 12'000;                               // Fits an agent's page, beside some rows.
  size_t sessions = 8;                                        // 0 where no state may be kept.
};

}  // namespace bimq
