#include "step/run.hpp"

#include <algorithm>
#include <bit>

namespace bimq::step {

Run::Run(std::span<Entry> entries, Arena& arena)
    : entries_(entries), first_id_(entries.front().id), width_(entries.back().id - first_id_) {
  constexpr size_t kEntriesPerBucket = 4;  // Up to twice as many, where ids are spread evenly.
  shift_ = std::bit_width(width_ / ((entries.size() / kEntriesPerBucket) + 2));
  const std::span<size_t> starts = arena.make_room<size_t>((width_ >> shift_) + 2);
  std::ranges::fill(starts, entries.size());
  size_t repeats = 0;
  uint64_t later = entries.back().id + 1;
  for (size_t at = entries.size(); at-- > 0; later = entries[at].id) {
    starts[(entries[at].id - first_id_) >> shift_] = at;
    repeats += entries[at].id == later ? 1 : 0;
  }
  for (size_t at = starts.size() - 1; at-- > 0;) starts[at] = std::min(starts[at], starts[at + 1]);
  starts_ = starts.data();
  repeats_an_id_ = repeats > 0;
}

}  // namespace bimq::step
