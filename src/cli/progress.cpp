#include "cli/progress.hpp"

#include <fmt/core.h>

#include <chrono>
#include <mutex>

#include "base/activity.hpp"
#include "base/system.hpp"

namespace bimq::cli {
namespace {

class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
  }

  void show(std::string_view stage, double share) {
    const std::scoped_lock lock(mutex_);
    if (Clock::now() < next_) return;
    next_ = Clock::now() + std::chrono::milliseconds(100);
    shown_ = true;
    fmt::print(stderr, "\r\x1b[K{} {:.0f}%", stage, 100 * share);
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(400);
  bool shown_ = false;
};

}  // namespace

Datum with_progress(const std::function<Datum()>& work) {
  if (!is_terminal(stderr)) return work();
  ProgressLine line;
  Activity activity([&](std::string_view stage, double share) { line.show(stage, share); });
  const Activity::Scope scope(&activity);
  return work();
}

ProgressBar::~ProgressBar() {
  if (done_at_start_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(size_t done, size_t total, size_t errors) {
  constexpr size_t kWidth = 30;
  if (!is_terminal(stderr) || total == 0) return;
  const auto now = std::chrono::steady_clock::now();
  if (!done_at_start_) done_at_start_ = done, start_ = now;
  std::string line =
      fmt::format("{} [{:.<{}}] {}/{}", verb_, std::string(kWidth * done / total, '#'), kWidth, done, total);
  if (errors > 0) line += fmt::format(", {} failed", errors);
  if (done > *done_at_start_) {
    const auto left = (now - start_) * (total - done) / (done - *done_at_start_);
    line += fmt::format(", about {} min left", std::chrono::ceil<std::chrono::minutes>(left).count());
  }
  fmt::print(stderr, "\r\x1b[K{}", line);
}

}  // namespace bimq::cli
