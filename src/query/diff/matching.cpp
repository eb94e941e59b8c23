#include "query/diff/matching.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "query/diff/stored_values.hpp"
#include "query/fields/stored.hpp"

namespace bimq::diff {
namespace {

using Span = std::span<const ElementId>;
using Key = std::string (*)(const View& view, std::span<const Shape> shapes, ElementId element);

// All pairs among this many are compared. More are taken a batch at a time, so that the time stays linear.
constexpr size_t kBatch = 12;

std::string no_key(const View& /*view*/, std::span<const Shape> /*shapes*/, ElementId /*element*/) { return {}; }

std::string label_key(const View& view, std::span<const Shape> /*shapes*/, ElementId element) {
  return fmt::format("{}\n{}\n{}", view[element].ifc_class->name, view[element].name, view[element].tag);
}

template <int kDigits>
void append_value(std::string& key, const Value& value) {
  key += without_ref(value);
  if (const std::optional<double> number = value.number()) key += format_real(round_significant(*number, kDigits));
  if (value.boolean() == true) key += '+';
  for (const Value& item : value.items()) append_value<kDigits>(key, item);
  key += '\n';
}

// Equal for elements that are the same to that many digits.
template <int kDigits>
std::string content_key(const View& view, std::span<const Shape> shapes, ElementId element) {
  const Element& record = view[element];
  std::string key = fmt::format("{}\n{}\n{}\n{}\n{}\n", label_key(view, shapes, element), record.long_name,
                                record.description, record.object_type, record.predefined_type);
  for (const ElementId other : {record.type, record.parent, record.storey}) {
    if (other != kNoElement) key.append(lasting_id(view, other)).append(view.name_of(other));
  }
  for (const Link& link : view.links(Relation::kGroups).to(element)) key += view.name_of(link.from);
  for (const auto& label : classification_labels(view, element)) key += label.first;
  for (const MaterialPart& part : view.materials(element))
    append_value<kDigits>(key += part.name, Value::of_real(part.thickness.value_or(0)));
  std::vector<Found> values;
  all_stored(view, element, values);
  put_in_order(values);
  for (const Found& found : values) append_value<kDigits>(key += found.label(), found.value);
  if (shapes.empty()) return key;
  for (const double coordinate : shapes[element].centroid) key += fmt::format(" {}", std::llround(coordinate * 1e3));
  return key;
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
  const Terms& terms = comparer.terms();
  for (const Key key : {content_key<12>, content_key<4>, label_key, no_key}) {
    if (left.before.empty() || left.after.empty() || (key == no_key && !have_an_id)) break;
    std::map<std::string, Elements> alike;
    for (const ElementId element : left.before)
      alike[key(terms.revisions.before, terms.shapes.before, element)].before.push_back(element);
    for (const ElementId element : left.after)
      alike[key(terms.revisions.after, terms.shapes.after, element)].after.push_back(element);
    left = {};
    for (const auto& [text, some] : alike) pair_closest(some.before, some.after, comparer, pairs, left);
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
