#pragma once

#include <chrono>
#include <cstddef>

#include "base/limits.hpp"

namespace bimq {

// What one SQL statement may use. docs/limits.md lists these for users.
struct SqlLimits {
  std::chrono::milliseconds time = std::chrono::seconds(10);  // Without the time spent reading the model.
  size_t memory_bytes = 256 * limits::kMiB;                   // SQLite's own, and the result.
  size_t query_bytes = 64UL * 1024;
  size_t text_bytes = 4 * limits::kMiB;
  // Nothing can interrupt one call of LIKE, instr and their kin, so the product of its operands' lengths is bounded.
  size_t steps_per_function = 100'000'000;
};

}  // namespace bimq
