// The facet partOf. It is worked out downwards from the wholes, so that each link is followed once.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "query/ids/judge.hpp"

namespace bimq::ids {
namespace {

// For each element, the link from a wanted whole that it is in or under; null if there is none.
std::vector<const Link*> find_parts(const View& view, const std::vector<Relation>& relations,
                                    const std::function<bool(const Element&)>& is_wanted) {
  std::vector<const Link*> through(view.capacity());
  std::vector<ElementId> reached;
  const auto reach = [&](ElementId part, const Link* link) {
    if (through[part] != nullptr) return;
    through[part] = link;
    reached.push_back(part);
  };
  for (const Relation relation : relations) {
    for (const Link& link : view.links(relation).all()) {
      if (is_wanted(view[link.from])) reach(link.to, &link);
    }
  }
  // IFC has a stair's flight, or a wall's opening, contained where its whole is, unless it says otherwise.
  const bool containment = relations == std::vector{Relation::kContains};
  const std::vector<Relation> onward = containment
                                           ? std::vector{Relation::kContains, Relation::kAggregates, Relation::kNests,
                                                         Relation::kHasOpening, Relation::kIsFilledBy}
                                           : relations;
  while (!reached.empty()) {
    const ElementId whole = reached.back();
    reached.pop_back();
    for (const Relation relation : onward) {
      for (const Link& link : view.links(relation).from(whole)) {
        const bool implied = containment && relation != Relation::kContains;
        if (!implied || view.links(Relation::kContains).to(link.to).empty()) reach(link.to, through[whole]);
      }
    }
  }
  return through;
}

}  // namespace

Judge part_of_judge(const View& view, const Facet& facet) {
  const std::vector<Relation> relations = relations_named(facet.relation);
  std::map<std::pair<const schema::Class*, const schema::Class*>, bool> classes;
  std::vector<const Link*> wanted = find_parts(view, relations, [&](const Element& whole) {
    const auto [entry, added] = classes.try_emplace({whole.ifc_class, implied_class(view, whole)});
    if (added) entry->second = is_of_class(facet.name, entry->first.first, entry->first.second);
    return entry->second && (!facet.value || has_predefined_type(view, whole, *facet.value));
  });
  const auto any = std::make_shared<Lazy<std::vector<const Link*>>>();

  return [&view, &facet, relations, any, wanted = std::move(wanted)](const Subject& subject, Finding* finding) {
    const bool is_element = subject.resource == nullptr;
    const Link* link = is_element ? wanted[subject.element] : nullptr;
    const Match match = link != nullptr ? Match::kMatches : Match::kAbsent;
    if (finding == nullptr || !finding->worded) return match;
    if (link == nullptr && is_element) {
      link =
          any->get([&] { return find_parts(view, relations, [](const Element&) { return true; }); })[subject.element];
    }
    return found(match, finding, link != nullptr ? link->place : Place(), [&]() -> std::string {
      if (link == nullptr) return facet.relation.empty() ? "It is part of nothing." : "It has no such relation.";
      const Element& whole = view[link->from];
      return fmt::format("It is part of {}, an {}.", in_quotes(whole.name.empty() ? whole.id : whole.name),
                         described_entity(view, whole, facet.value.has_value()));
    });
  };
}

}  // namespace bimq::ids
