#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <vector>

#include "base/threads.hpp"

namespace bimq {

using RangeWork = std::function<void(size_t begin, size_t end)>;

// Runs `work` on [0, count) in pieces of `grain`. The pieces do not depend on the number of threads, and of several
// exceptions the earliest piece's is thrown, so neither results nor errors do.
void parallel_for(size_t count, size_t grain, const RangeWork& work);

// What work(begin, end, out) appends to `out` for each piece, in the pieces' order.
template <typename Item, typename Work>
std::vector<Item> parallel_collect(size_t count, size_t grain, Work work) {
  std::vector<std::vector<Item>> pieces((count + grain - 1) / grain);
  parallel_for(count, grain, [&](size_t begin, size_t end) { work(begin, end, pieces[begin / grain]); });
  size_t total = 0;
  for (const std::vector<Item>& piece : pieces) total += piece.size();
  std::vector<Item> all;
  all.reserve(total);
  for (std::vector<Item>& piece : pieces) {
    all.insert(all.end(), std::make_move_iterator(piece.begin()), std::make_move_iterator(piece.end()));
    piece = std::vector<Item>();
  }
  return all;
}

// `less` must be a total order, or the result would depend on the number of threads.
template <typename Iterator, typename Less>
void parallel_sort(Iterator first, Iterator last, Less less) {
  const auto count = static_cast<size_t>(last - first);
  size_t run = std::max<size_t>(4096, (count / thread_count()) + 1);
  parallel_for(count, run, [&](size_t begin, size_t end) { std::sort(first + begin, first + end, less); });
  for (; run < count; run *= 2) {
    parallel_for(count, 2 * run, [&](size_t begin, size_t end) {
      std::inplace_merge(first + begin, first + std::min(begin + run, end), first + end, less);
    });
  }
}

}  // namespace bimq
