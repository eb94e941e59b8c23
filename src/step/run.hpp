#pragma once

#include <span>

#include "base/arena.hpp"
#include "step/entry.hpp"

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

// One or more entries in the order of their ids, with a directory that leads from an id to the few that may have it.
class Run {
 public:
  Run() = default;
  Run(std::span<Entry> entries, Arena& arena);

  [[nodiscard]] std::span<Entry> entries() const { return entries_; }
  [[nodiscard]] uint64_t first_id() const { return first_id_; }
  [[nodiscard]] bool repeats_an_id() const { return repeats_an_id_; }
  [[nodiscard]] bool covers(uint64_t id) const { return id - first_id_ <= width_; }

  // The id must be covered.
  [[nodiscard]] const Entry* find(uint64_t id) const {
    const size_t* start = starts_ + ((id - first_id_) >> shift_);
    const Entry* found =
        last_not_above(entries_.subspan(start[0], start[1] - start[0]), id, [](const Entry& one) { return one.id; });
    return found->id == id ? found : nullptr;
  }

 private:
  std::span<Entry> entries_;
  const size_t* starts_ = nullptr;  // For each 2^shift ids, the first entry that is not before them; then the end.
  uint64_t first_id_ = 0;
  uint64_t width_ = 0;  // The last id less the first.
  unsigned shift_ = 0;
  bool repeats_an_id_ = false;
};

}  // namespace bimq::step
