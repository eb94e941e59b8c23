#include "query/shapes/wholes.hpp"

#include <algorithm>
#include <set>

#include "base/activity.hpp"
#include "base/parallel.hpp"

namespace bimq {
namespace {

constexpr int kDeepestPart = 8;

bool has_shape(const View& view, ElementId element) {
  return view.measures(element).quality.status != geometry::Status::kNone;
}

std::span<const Link> parts_to_measure(const View& view, ElementId element) {
  if (has_shape(view, element) || !view[element].is_a("IfcElement")) return {};
  return view.links(Relation::kAggregates).from(element);
}

// Each once, however the file's links loop. Calls reached(level) before it asks about a level's shapes.
template <typename Reached>
void descend(const View& view, std::span<const ElementId> wholes, Reached reached) {
  std::set<ElementId> seen;
  std::vector<ElementId> level;
  for (int depth = 0; depth < kDeepestPart; ++depth, wholes = level) {
    std::vector<ElementId> next;
    for (const ElementId whole : wholes) {
      for (const Link& link : parts_to_measure(view, whole)) {
        if (seen.insert(link.to).second) next.push_back(link.to);
      }
    }
    if (next.empty()) return;
    level = std::move(next);
    reached(level);
  }
}

void add(std::optional<double>& sum, std::optional<double> term) {
  sum = sum && term ? std::optional(*sum + *term) : std::nullopt;
}

}  // namespace

void load_shapes(const View& view, std::span<const ElementId> elements) {
  view.load_measures(elements);
  descend(view, elements, [&](std::span<const ElementId> parts) { view.load_measures(parts); });
}

void for_each_shape(const View& view, std::span<const ElementId> elements, const std::function<void(ElementId)>& work) {
  std::vector<std::tuple<uint32_t, uint64_t, ElementId>> order;
  order.reserve(elements.size());
  for (const ElementId element : elements) order.emplace_back(view[element].line, view[element].ref, element);
  parallel_sort(order.begin(), order.end(), std::less<>());
  parallel_for(order.size(), std::clamp<size_t>(order.size() / 64, 1, 256), [&](size_t begin, size_t end) {
    for (size_t at = begin; at < end; ++at) {
      Activity::checkpoint();
      work(std::get<2>(order[at]));
    }
  });
}

std::vector<ElementId> shaped_parts(const View& view, ElementId element) {
  std::vector<ElementId> shaped;
  if (parts_to_measure(view, element).empty()) return shaped;
  descend(view, {&element, 1}, [&](std::span<const ElementId> parts) {
    std::ranges::copy_if(parts, std::back_inserter(shaped), [&](ElementId part) { return has_shape(view, part); });
  });
  return shaped;
}

geometry::Measures whole_measures(const View& view, ElementId element) {
  const std::vector<ElementId> parts = shaped_parts(view, element);
  geometry::Measures whole = view.measures(parts.empty() ? element : parts[0]);
  for (size_t at = 1; at < parts.size(); ++at) {
    const geometry::Measures& part = view.measures(parts[at]);
    whole.quality.lower_to(part.quality);
    add(whole.volume, part.volume);
    add(whole.gross_volume, part.gross_volume);
    add(whole.surface_area, part.surface_area);
    whole.axis_length.reset();
    if (!part.box) whole.box.reset();
    if (!part.box || !whole.box) continue;
    for (size_t low = 0, high = 3; low < 3; ++low, ++high) {
      whole.box->at(low) = std::min(whole.box->at(low), part.box->at(low));
      whole.box->at(high) = std::max(whole.box->at(high), part.box->at(high));
    }
  }
  return whole;
}

}  // namespace bimq
