#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace bimq {

// A value built by the first thread that asks. If building throws, the next one to ask tries again.
template <typename Built>
class Lazy {
 public:
  template <typename Build>
  const Built& get(Build build) const {
    if (const Built* ready = ready_.load(std::memory_order_acquire)) return *ready;
    const std::scoped_lock lock(mutex_);
    if (!value_) {
      // Not make_unique: this builds in place, so the value need not be movable.
      value_.reset(new Built(build()));  // NOLINT(modernize-make-unique)
      ready_.store(value_.get(), std::memory_order_release);
    }
    return *value_;
  }

  [[nodiscard]] const Built* if_built() const { return ready_.load(std::memory_order_acquire); }

 private:
  mutable std::mutex mutex_;
  mutable std::unique_ptr<const Built> value_;
  mutable std::atomic<const Built*> ready_ = nullptr;
};

// One Lazy for each type that is asked for.
class LazyByType {
 public:
  template <typename Built>
  const Lazy<Built>& slot() {
    static const size_t kPosition = types_met_++;
    const std::shared_ptr<void>& lazy = slots_.at(kPosition).get([] { return std::make_shared<Lazy<Built>>(); });
    return *static_cast<const Lazy<Built>*>(lazy.get());
  }

 private:
  static constexpr size_t kMostTypes = 96;  // In the whole program.

  static inline std::atomic<size_t> types_met_ = 0;
  std::array<Lazy<std::shared_ptr<void>>, kMostTypes> slots_;
};

// Working state that is costly to set up, lent to one thread at a time.
template <typename Tool>
class Pool {
 public:
  // Calls use(tool), with a new Tool(arguments...) if none is to spare. A tool whose use throws is dropped.
  template <typename Use, typename... Arguments>
  void lend(Use use, Arguments&... arguments) const {
    std::unique_ptr<Tool> tool = take();
    if (!tool) tool = std::make_unique<Tool>(arguments...);
    use(*tool);
    const std::scoped_lock lock(mutex_);
    idle_.push_back({std::move(tool), std::this_thread::get_id()});
  }

 private:
  // Fewer idle ones are left to their threads, which will be back.
  static constexpr size_t kSpare = 2;

  struct Idle {
    std::unique_ptr<Tool> tool;
    std::thread::id last_user;
  };

  // The one that this thread had last, if it can: its caches hold what the thread is working on.
  std::unique_ptr<Tool> take() const {
    const std::scoped_lock lock(mutex_);

    const auto own = std::find_if(idle_.rbegin(), idle_.rend(),
                                  [](const Idle& idle) { return idle.last_user == std::this_thread::get_id(); });
    if (own == idle_.rend() && idle_.size() < kSpare) return nullptr;
    if (own != idle_.rend()) std::swap(*own, idle_.back());
    std::unique_ptr<Tool> tool = std::move(idle_.back().tool);
    idle_.pop_back();
    return tool;
  }

  mutable std::mutex mutex_;
  mutable std::vector<Idle> idle_;
};

}  // namespace bimq
