#pragma once

#include <functional>
#include <span>
#include <vector>

#include "policy/view.hpp"

// Work on many elements' shapes: on all threads and in the file's order, in which neighbours share pages, placements
// and mapped shapes.
namespace bimq {

// Calls work(position in `elements`).
void for_each_position(const View& view, std::span<const ElementId> elements, const std::function<void(size_t)>& work);

template <typename Work>
void for_each_shape(const View& view, std::span<const ElementId> elements, Work work) {
  for_each_position(view, elements, [&](size_t at) { work(elements[at]); });
}

// What work(element, out) appends to `out` for each, in the order of `elements`.
template <typename Item, typename Work>
std::vector<Item> collect_from_shapes(const View& view, std::span<const ElementId> elements, Work work) {
  std::vector<std::vector<Item>> parts(elements.size());
  for_each_position(view, elements, [&](size_t at) { work(elements[at], parts[at]); });
  std::vector<Item> all;
  for (std::vector<Item>& part : parts) {
    all.insert(all.end(), std::make_move_iterator(part.begin()), std::make_move_iterator(part.end()));
    part = std::vector<Item>();
  }
  return all;
}

}  // namespace bimq
