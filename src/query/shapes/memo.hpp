#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "policy/view.hpp"

namespace bimq {

// What `kMake` gave for each element so far.
template <auto kMake>
class Memo {
 public:
  using Made = decltype(kMake(std::declval<const View&>(), ElementId()));

  explicit Memo(const View& view) : made_(view.capacity()) {}
  Memo(const Memo&) = delete;
  Memo& operator=(const Memo&) = delete;
  ~Memo() {
    for (const Made* made : made_) delete made;
  }

  const Made& get(const View& view, ElementId element) const {
    const Made* known = made_[element].load(std::memory_order_acquire);
    if (known != nullptr) return *known;
    // Two threads would make the same, so neither waits for the other.
    auto made = std::make_unique<const Made>(kMake(view, element));
    return made_[element].compare_exchange_strong(known, made.get()) ? *made.release() : *known;
  }

 private:
  mutable std::vector<std::atomic<const Made*>> made_;
};

// kMake(view, element), kept as long as the View.
template <auto kMake>
const auto& remembered(const View& view, ElementId element) {
  return view.derived<Memo<kMake>>().get(view, element);
}

}  // namespace bimq
