#include "query/diff/matching.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "query/diff/likeness.hpp"

namespace bimq::diff {
namespace {

using Span = std::span<const ElementId>;

// No element is compared with more than this many at a step, so that the time stays linear.
constexpr size_t kBatch = 12;

// Pairs those that have not changed, and gives the rest.
Elements pair_equals(const Elements& all, Comparer& comparer, std::vector<Pair>& pairs) {
  const Terms& terms = comparer.terms();
  std::map<std::string, std::multimap<double, ElementId>> waiting;
  for (const ElementId element : all.after) {
    const Likeness likeness = likeness_of(terms.revisions.after, terms.shapes.after, element);
    waiting[likeness.texts].emplace(likeness.numbers, element);
  }
  Elements left;
  for (const ElementId element : all.before) {
    const Likeness likeness = likeness_of(terms.revisions.before, terms.shapes.before, element);
    auto& alike = waiting[likeness.texts];
    auto first = alike.lower_bound(likeness.numbers);
    auto last = first;
    for (size_t step = 0; step < kBatch / 2; ++step) {
      if (first != alike.begin()) --first;
      if (last != alike.end()) ++last;
    }
    const auto equal =
        std::find_if(first, last, [&](const auto& other) { return comparer.changes({element, other.second}).empty(); });
    if (equal == last) {
      left.before.push_back(element);
    } else {
      pairs.push_back({element, equal->second});
      alike.erase(equal);
    }
  }
  for (const auto& [texts, alike] : waiting) {
    for (const auto& [numbers, element] : alike) left.after.push_back(element);
  }
  std::ranges::sort(left.after);
  return left;
}

// Pairs those with the fewest changes first. The rest go to `left`.
void pair_closest(Span before, Span after, Comparer& comparer, std::vector<Pair>& pairs, Elements& left) {
  while (!before.empty() && !after.empty()) {
    const Span from = before.first(std::min(before.size(), kBatch));
    const Span to = after.first(std::min(after.size(), kBatch));
    std::vector<std::array<size_t, 3>> costs;
    for (size_t a = 0; a < from.size(); ++a) {
      for (size_t b = 0; b < to.size(); ++b) costs.push_back({comparer.changes({from[a], to[b]}).size(), a, b});
    }
    std::ranges::sort(costs);
    Elements free{{from.begin(), from.end()}, {to.begin(), to.end()}};
    for (const auto& [cost, a, b] : costs) {
      if (free.before[a] == kNoElement || free.after[b] == kNoElement) continue;
      pairs.push_back({std::exchange(free.before[a], kNoElement), std::exchange(free.after[b], kNoElement)});
    }
    std::ranges::remove_copy(free.before, std::back_inserter(left.before), kNoElement);
    std::ranges::remove_copy(free.after, std::back_inserter(left.after), kNoElement);
    before = before.subspan(from.size());
    after = after.subspan(to.size());
  }
  left.before.insert(left.before.end(), before.begin(), before.end());
  left.after.insert(left.after.end(), after.begin(), after.end());
}

void pair_namesakes(Elements left, bool have_an_id, Comparer& comparer, std::vector<Pair>& pairs) {
  const auto& [before, after] = comparer.terms().revisions;
  if (!left.before.empty() && !left.after.empty()) {
    const Elements changed = pair_equals(std::exchange(left, {}), comparer, pairs);
    std::map<std::string, Elements> by_label;
    for (const ElementId element : changed.before) by_label[label_of(before, element)].before.push_back(element);
    for (const ElementId element : changed.after) by_label[label_of(after, element)].after.push_back(element);
    for (const auto& [label, some] : by_label) pair_closest(some.before, some.after, comparer, pairs, left);
  }
  if (have_an_id) {
    const Elements rest = std::exchange(left, {});
    pair_closest(rest.before, rest.after, comparer, pairs, left);
  }
  for (const ElementId element : left.before) pairs.push_back({element, kNoElement});
  for (const ElementId element : left.after) pairs.push_back({kNoElement, element});
}

// The elements of each id, in order.
std::vector<Both<Span>> runs_by_id(const Revisions& revisions, Span before, Span after) {
  std::vector<Both<Span>> runs;
  while (!before.empty() || !after.empty()) {
    std::string_view id =
        before.empty() ? lasting_id(revisions.after, after[0]) : lasting_id(revisions.before, before[0]);
    if (!after.empty()) id = std::min(id, lasting_id(revisions.after, after[0]));
    const auto take = [&](const View& view, Span& rest) {
      size_t count = 0;
      while (count < rest.size() && lasting_id(view, rest[count]) == id) ++count;
      return std::exchange(rest, rest.subspan(count)).first(count);
    };
    runs.push_back({take(revisions.before, before), take(revisions.after, after)});
  }
  return runs;
}

std::vector<ElementId> by_lasting_id(const View& view) {
  std::vector<ElementId> all(view.elements().begin(), view.elements().end());
  std::ranges::stable_partition(all, [&](ElementId element) { return lasting_id(view, element).empty(); });
  return all;
}

}  // namespace

Elements with_counterparts(const Revisions& revisions, const Elements& chosen) {
  const Elements all{by_lasting_id(revisions.before), by_lasting_id(revisions.after)};
  const auto any_among = [](Span run, Span some) {
    return std::ranges::any_of(run, [&](ElementId element) { return std::ranges::binary_search(some, element); });
  };
  Elements needed;
  for (const Both<Span>& run : runs_by_id(revisions, all.before, all.after)) {
    if (!any_among(run.before, chosen.before) && !any_among(run.after, chosen.after)) continue;
    needed.before.insert(needed.before.end(), run.before.begin(), run.before.end());
    needed.after.insert(needed.after.end(), run.after.begin(), run.after.end());
  }
  return needed;
}

std::vector<Pair> match(const Terms& terms, const Elements& elements) {
  const std::vector<Both<Span>> runs = runs_by_id(terms.revisions, elements.before, elements.after);
  return parallel_collect<Pair>(runs.size(), 1024, [&](size_t begin, size_t end, std::vector<Pair>& pairs) {
    Comparer comparer(terms);
    for (const auto& [before, after] : std::span(runs).subspan(begin, end - begin)) {
      const bool have_an_id = !before.empty() && !lasting_id(terms.revisions.before, before[0]).empty();
      if (have_an_id && before.size() == 1 && after.size() == 1) {
        pairs.push_back({before[0], after[0]});
      } else {
        pair_namesakes({{before.begin(), before.end()}, {after.begin(), after.end()}}, have_an_id, comparer, pairs);
      }
    }
  });
}

}  // namespace bimq::diff
