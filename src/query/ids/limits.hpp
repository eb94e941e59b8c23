#pragma once

#include <cstddef>

// docs/limits.md lists these for users.
namespace bimq::ids {

inline constexpr size_t kPatternCharacters = 4096;
inline constexpr size_t kPatternSteps = 4'000'000;      // Compiled instructions, of all the patterns of one file.
inline constexpr size_t kMostJudgements = 100'000'000;  // Elements times requirements, in one specification.

}  // namespace bimq::ids
