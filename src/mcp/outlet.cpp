#include "mcp/outlet.hpp"

#include <mutex>

namespace bimq::mcp {
namespace {

class Batch final : public Outlet {
 public:
  Batch(std::shared_ptr<Outlet> whole, size_t messages) : whole_(std::move(whole)), awaited_(messages) {}

  void notify(std::string json) override { whole_->notify(std::move(json)); }

  void relay_cancellation(const Datum& id) override { whole_->relay_cancellation(id); }

  void finish(Reply reply) override {
    const std::scoped_lock lock(mutex_);
    if (!reply.json.empty()) replies_.append(replies_.empty() ? "[" : ",").append(reply.json);
    cancelled_ = cancelled_ || reply.cancelled;
    if (--awaited_ == 0) whole_->finish({.json = replies_.empty() ? "" : replies_ + ']', .cancelled = cancelled_});
  }

 private:
  std::shared_ptr<Outlet> whole_;
  std::mutex mutex_;
  size_t awaited_;
  std::string replies_;
  bool cancelled_ = false;
};

}  // namespace

std::shared_ptr<Outlet> gather_batch(std::shared_ptr<Outlet> whole, size_t messages) {
  return std::make_shared<Batch>(std::move(whole), messages);
}

}  // namespace bimq::mcp
