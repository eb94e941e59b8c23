#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <typeinfo>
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
    const std::scoped_lock lock(mutex_);
    for (const auto& [type, lazy] : slots_) {
      if (*type == typeid(Built)) return *static_cast<const Lazy<Built>*>(lazy.get());
    }
    slots_.emplace_back(&typeid(Built), std::make_shared<Lazy<Built>>());
    return *static_cast<const Lazy<Built>*>(slots_.back().second.get());
  }

 private:
  std::mutex mutex_;
  std::vector<std::pair<const std::type_info*, std::shared_ptr<void>>> slots_;
};

// Working state that is costly to set up, lent to one thread at a time.
template <typename Tool>
class Pool {
 public:
  // Calls use(tool), with a new Tool(arguments...) if none is idle. A tool whose use throws is dropped.
  template <typename Use, typename... Arguments>
  void lend(Use use, Arguments&... arguments) const {
    std::unique_ptr<Tool> tool = take();
    if (!tool) tool = std::make_unique<Tool>(arguments...);
    use(*tool);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(tool));
  }

 private:
  std::unique_ptr<Tool> take() const {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<Tool> tool = std::move(idle_.back());
    idle_.pop_back();
    return tool;
  }

  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Tool>> idle_;
};

}  // namespace bimq
