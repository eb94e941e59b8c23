#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace bimq {

// Keeps the first of each run of equal items.
template <typename Item, typename Key = std::identity>
void drop_repeats(std::vector<Item>& items, Key key = {}) {
  items.erase(std::ranges::unique(items, {}, key).begin(), items.end());
}

template <typename Item, typename Key = std::identity>
void sort_unique(std::vector<Item>& items, Key key = {}) {
  std::ranges::sort(items, {}, key);
  drop_repeats(items, key);
}

}  // namespace bimq
