#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/system.hpp"

namespace bimq {

// Memory that is freed all at once, with its model. Large slabs come as huge pages, which spares a cold query
// thousands of page faults. Any thread may allocate.
class Arena {
 public:
  std::byte* allocate(size_t bytes);
  // For the caller to construct in.
  template <typename Item>
  std::span<Item> make_room(size_t count) {
    static_assert(sizeof(Item) % alignof(void*) == 0);
    return {reinterpret_cast<Item*>(allocate(count * sizeof(Item))), count};
  }
  [[nodiscard]] size_t bytes_reserved() const { return reserved_; }

 private:
  std::mutex mutex_;
  std::vector<Pages> slabs_;
  std::span<std::byte> free_;
  std::atomic<size_t> reserved_ = 0;
};

// One thread's way into an arena: most copies take no lock.
class ArenaWriter {
 public:
  explicit ArenaWriter(Arena& arena) : arena_(arena) {}

  template <typename Item>
  std::span<Item> copy(std::span<const Item> items) {
    static_assert(std::is_trivially_destructible_v<Item> && alignof(Item) <= kAlignment);
    if (items.empty()) return {};
    auto* first = reinterpret_cast<Item*>(allocate(items.size_bytes()));
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size()};
  }

  template <typename Item>
  Item* store(const Item& item) {
    return copy<Item>({&item, 1}).data();
  }

  std::string_view text(std::string_view text) { return {copy<char>(text).data(), text.size()}; }

 private:
  static constexpr size_t kAlignment = 8;
  static constexpr size_t kPieceBytes = 32UL * 1024;

  std::byte* allocate(size_t bytes) {
    bytes = (bytes + kAlignment - 1) / kAlignment * kAlignment;
    if (bytes > free_.size()) {
      if (bytes > kPieceBytes / 8) return arena_.allocate(bytes);
      free_ = {arena_.allocate(kPieceBytes), kPieceBytes};
    }
    std::byte* first = free_.data();
    free_ = free_.subspan(bytes);
    return first;
  }

  Arena& arena_;
  std::span<std::byte> free_;
};

}  // namespace bimq
