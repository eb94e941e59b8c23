#pragma once

#include <mutex>
#include <unordered_map>

#include "policy/view.hpp"

namespace bimq {

// What `kMake` gave for each element so far.
template <auto kMake>
class Memo {
 public:
  using Made = decltype(kMake(std::declval<const View&>(), ElementId()));

  explicit Memo(const View& /*view*/) {}

  const Made& get(const View& view, ElementId element) const {
    {
      const std::scoped_lock lock(mutex_);
      if (const auto found = made_.find(element); found != made_.end()) return found->second;
    }
    // Not under the lock, as it is slow and may ask for another element's. Two threads would make the same.
    Made made = kMake(view, element);  // NOLINT(misc-const-correctness): it is moved.
    const std::scoped_lock lock(mutex_);
    return made_.try_emplace(element, std::move(made)).first->second;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unordered_map<ElementId, Made> made_;
};

// kMake(view, element), kept as long as the View.
template <auto kMake>
const auto& remembered(const View& view, ElementId element) {
  return view.derived<Memo<kMake>>().get(view, element);
}

}  // namespace bimq
