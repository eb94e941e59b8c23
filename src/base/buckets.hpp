#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace bimq {

// Items grouped by a small whole number, each group in the order given. Two arrays, however many groups.
template <typename Item>
class Buckets {
 public:
  template <typename Sources, typename KeyOf, typename ItemOf>
  Buckets(const Sources& sources, KeyOf key_of, ItemOf item_of) : items_(std::size(sources)) {
    size_t keys = 0;
    for (const auto& source : sources) keys = std::max<size_t>(keys, key_of(source) + size_t{1});
    starts_.resize(keys + 2);
    for (const auto& source : sources) ++starts_[key_of(source) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& source : sources) items_[starts_[key_of(source) + 1]++] = item_of(source);
  }

  template <typename Key>
  explicit Buckets(const std::vector<std::pair<Key, Item>>& pairs)
      : Buckets(pairs, [](const auto& pair) { return pair.first; }, [](const auto& pair) { return pair.second; }) {}

  [[nodiscard]] std::span<const Item> of(size_t key) const {
    if (key + 2 >= starts_.size()) return {};
    return std::span(items_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
  }

 private:
  std::vector<Item> items_;
  std::vector<size_t> starts_;
};

}  // namespace bimq
