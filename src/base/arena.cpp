#include "base/arena.hpp"

#include "base/limits.hpp"

namespace bimq {

std::byte* Arena::allocate(size_t bytes) {
  constexpr size_t kSmallSlab = limits::kMiB;
  constexpr size_t kLargeSlab = 16 * limits::kMiB;
  const std::scoped_lock lock(mutex_);
  if (bytes > free_.size()) {
    const size_t slab = std::max(bytes, slabs_.size() < 2 ? kSmallSlab : kLargeSlab);
    free_ = slabs_.emplace_back(slab).bytes();
  }
  reserved_ += bytes;
  std::byte* first = free_.data();
  free_ = free_.subspan(bytes);
  return first;
}

}  // namespace bimq
