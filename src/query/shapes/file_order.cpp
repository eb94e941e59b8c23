#include "query/shapes/file_order.hpp"

#include <algorithm>
#include <tuple>

#include "base/activity.hpp"
#include "base/parallel.hpp"

namespace bimq {

void for_each_position(const View& view, std::span<const ElementId> elements, const std::function<void(size_t)>& work) {
  std::vector<std::tuple<uint32_t, uint64_t, size_t>> order(elements.size());
  for (size_t at = 0; at < order.size(); ++at) order[at] = {view[elements[at]].line, view[elements[at]].ref, at};
  parallel_sort(order.begin(), order.end(), std::less<>());
  parallel_for(order.size(), std::clamp<size_t>(order.size() / 64, 1, 256), [&](size_t begin, size_t end) {
    for (const auto& [line, ref, at] : std::span(order).subspan(begin, end - begin)) {
      Activity::checkpoint();
      work(at);
    }
  });
}

}  // namespace bimq
