#include "query/selector/selector.hpp"

#include <algorithm>

#include "base/activity.hpp"
#include "base/text.hpp"
#include "query/class_filter.hpp"
#include "query/selector/facets.hpp"

namespace bimq::selector {
namespace {

using Elements = std::vector<ElementId>;

Elements united(std::span<const ElementId> a, std::span<const ElementId> b) {
  Elements all;
  std::ranges::set_union(a, b, std::back_inserter(all));
  return all;
}

// A class never starts with a digit.
Elements named_by(const View& view, const std::string& word, Answer& answer) {
  view.require_one_file(word);
  Elements found = view.with_id(word);
  if (!found.empty()) return found;
  if (!is_digit(word[0]) && word[0] != '#') return ClassFilter(view, {&word, 1}, true).select(answer);
  answer.note("No element has the id {}.", in_quotes(word));
  return {};
}

Elements run_chain(const View& view, const Chain& chain, std::span<const ElementId> candidates, const Selection& usual,
                   Answer& answer) {
  const bool starts_by_adding = chain[0].op.empty() && !chain[0].negated;
  Selection chosen = starts_by_adding ? Selection() : usual;
  for (const Facet& facet : chain) {
    Activity::checkpoint();
    Elements next;
    if (!facet.op.empty()) {
      const std::vector<bool> holds = test_facet(view, facet, chosen, answer);
      for (size_t at = 0; at < holds.size(); ++at) {
        if (holds[at]) next.push_back(chosen.elements[at]);
      }
      if (next.size() < holds.size() && !chosen.label.ends_with(" so far")) chosen.label += " so far";
    } else if (facet.negated) {
      Answer unheard;
      std::ranges::set_difference(chosen.elements, named_by(view, facet.keys[0].text, unheard),
                                  std::back_inserter(next));
    } else {
      std::ranges::set_intersection(candidates, named_by(view, facet.keys[0].text, answer), std::back_inserter(next));
      next = united(chosen.elements, next);
      if (chosen.label.size() < 100) chosen.label += (chosen.label.empty() ? "" : ", ") + facet.keys[0].text;
    }
    chosen.elements = std::move(next);
  }
  return chosen.elements;
}

}  // namespace

std::vector<ElementId> choose(const View& view, std::span<const Chain> chains, std::span<const ElementId> candidates,
                              const Selection& usual, Answer& answer) {
  Elements all;
  for (const Chain& chain : chains) all = united(all, run_chain(view, chain, candidates, usual, answer));
  return all;
}

}  // namespace bimq::selector
