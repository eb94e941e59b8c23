#include "mcp/progress.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <mutex>

#include "mcp/protocol.hpp"

namespace bimq::mcp {
namespace {

// The value must rise, and a call does not know its stages beforehand: so each stage counts 100, and there is no total.
class Progress {
 public:
  Progress(Datum token, std::shared_ptr<Outlet> outlet) : token_(std::move(token)), outlet_(std::move(outlet)) {}

  void report(std::string_view stage, double share) {
    const std::scoped_lock lock(mutex_);
    const int64_t percent = std::lround(100 * share);
    if (!stage_.empty() && (stage != stage_ || (percent_ == 100 && percent < 100))) earlier_ += 100;
    stage_ = stage;
    percent_ = percent;
    if (earlier_ + percent <= sent_ || Clock::now() < next_) return;
    sent_ = earlier_ + percent;
    next_ = Clock::now() + std::chrono::milliseconds(100);
    Datum params = Datum::object().set("progressToken", token_).set("progress", sent_);
    params.set("message", fmt::format("{} {}%", stage, percent));
    outlet_->notify(notification_message("notifications/progress", std::move(params)));
  }

 private:
  using Clock = std::chrono::steady_clock;

  Datum token_;
  std::shared_ptr<Outlet> outlet_;
  std::mutex mutex_;
  std::string stage_;
  int64_t percent_ = 0;
  int64_t earlier_ = 0;
  int64_t sent_ = -1;
  Clock::time_point next_;
};

}  // namespace

Activity::Listener progress_listener(const Datum& token, std::shared_ptr<Outlet> outlet) {
  if (token.string() == nullptr && !token.number()) return {};
  return [progress = std::make_shared<Progress>(token, std::move(outlet))](std::string_view stage, double share) {
    progress->report(stage, share);
  };
}

}  // namespace bimq::mcp
