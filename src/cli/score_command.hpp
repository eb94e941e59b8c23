#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace bimq::cli {

struct ScoreOptions {
  std::vector<std::string> paths;   // Runs' folders, or files of grades.
  std::vector<std::string> prices;  // Each [LLM=]INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]], for a million tokens.
  uint64_t seed = 1;
  size_t resamples = 10'000;
};

void score_grades(const ScoreOptions& scoring, const CommonOptions& options);
// To the output file, or else to report.html in the first run's folder.
void write_report(const ScoreOptions& scoring, const CommonOptions& options);

}  // namespace bimq::cli
