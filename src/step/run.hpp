#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "base/arena.hpp"

namespace bimq::step {

// The last of `items` whose id is not above `id`, or else the first. It has no branch that depends on the ids, since a
// search's cannot be predicted.
template <typename Item, typename IdOf>
const Item* last_not_above(std::span<Item> items, uint64_t id, IdOf id_of) {
  const Item* found = items.data();
  for (size_t count = items.size(); count > 1; count -= count / 2)
    found += id_of(found[count / 2]) <= id ? count / 2 : 0;
  return found;
}

// Items in the order of their `id`, with a directory that leads from an id to the few that may have it. Unlike a hash
// table it keeps neighbours together, and references mostly lead to a statement nearby.
template <typename Item>
class Run {
 public:
  Run() = default;
  Run(std::span<Item> items, Arena& arena) : items_(items) {
    if (!items.empty()) make_directory(arena);
  }

  [[nodiscard]] std::span<Item> items() const { return items_; }
  [[nodiscard]] uint64_t first_id() const { return first_id_; }
  [[nodiscard]] bool repeats_an_id() const { return repeats_an_id_; }
  [[nodiscard]] bool covers(uint64_t id) const { return id - first_id_ <= width_ && !items_.empty(); }

  [[nodiscard]] const Item* find(uint64_t id) const {
    if (!covers(id)) return nullptr;
    const size_t* start = starts_ + bucket_of(id);
    const Item* found =
        last_not_above(items_.subspan(start[0], start[1] - start[0]), id, [](const Item& one) { return one.id; });
    return found->id == id ? found : nullptr;
  }

 private:
  [[nodiscard]] size_t bucket_of(uint64_t id) const { return (id - first_id_) >> shift_; }

  void make_directory(Arena& arena) {
    constexpr size_t kItemsPerBucket = 4;  // Up to twice as many, where ids are spread evenly.
    first_id_ = items_.front().id;
    width_ = items_.back().id - first_id_;
    shift_ = std::bit_width(width_ / ((items_.size() / kItemsPerBucket) + 2));
    const std::span<size_t> starts = arena.make_room<size_t>((width_ >> shift_) + 2);
    std::ranges::fill(starts, items_.size());
    const Run run = *this;  // A copy cannot be changed by the stores below, and so stays in registers.
    size_t repeats = 0;
    uint64_t later = items_.back().id + 1;
    for (size_t at = items_.size(); at-- > 0; later = run.items_[at].id) {
      starts[run.bucket_of(run.items_[at].id)] = at;
      repeats += run.items_[at].id == later ? 1 : 0;
    }
    for (size_t at = starts.size() - 1; at-- > 0;) starts[at] = std::min(starts[at], starts[at + 1]);
    starts_ = starts.data();
    repeats_an_id_ = repeats > 0;
  }

  std::span<Item> items_;
  const size_t* starts_ = nullptr;  // For each 2^shift ids, the first item that is not before them; then the end.
  uint64_t first_id_ = 0;
  uint64_t width_ = 0;  // The last id less the first.
  unsigned shift_ = 0;
  bool repeats_an_id_ = false;
};

}  // namespace bimq::step
