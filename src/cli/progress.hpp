#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "base/datum.hpp"

// Progress shows only if standard error is a terminal, on a line that is then wiped.
namespace bimq::cli {

// Runs `work`, and shows how far it is if that takes long.
Datum with_progress(const std::function<Datum()>& work);

// For many jobs. For one thread at a time.
class ProgressBar {
 public:
  explicit ProgressBar(std::string_view verb) : verb_(verb) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(size_t done, size_t total, size_t errors);

 private:
  std::string_view verb_;
  std::chrono::steady_clock::time_point start_;
  std::optional<size_t> done_at_start_;
};

}  // namespace bimq::cli
