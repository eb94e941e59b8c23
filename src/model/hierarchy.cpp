#include "model/hierarchy.hpp"

#include <algorithm>
#include <vector>

namespace bimq {
namespace {

void flag_broken(std::span<Element> elements, const Links& links) {
  for (const Link& link : links.broken()) {
    const ElementId present = std::min(link.from, link.to);
    if (present != kNoElement) elements[present].flaws.add(Flaw::kMissingReference);
  }
}

void assign_types(std::span<Element> elements, const Links& links) {
  flag_broken(elements, links);
  for (const Link& link : links.all()) {
    Element& element = elements[link.to];
    if (element.type == kNoElement && link.from != link.to) element.type = link.from;
    if (element.type != link.from) element.flaws.add(Flaw::kSeveralTypes);
  }
}

void assign_parents(std::span<Element> elements, const LinksOf& links) {
  for (const Relation relation : kPlacingRelations) {
    flag_broken(elements, links(relation));
    for (const Link& link : links(relation).all()) {
      Element& element = elements[link.to];
      if (element.parent == kNoElement) element.parent = link.from;
      if (relation == Relation::kContains && element.parent != link.from) element.flaws.add(Flaw::kSeveralContainers);
    }
  }
}

void inherit_place(std::span<Element> elements, ElementId child, ElementId parent) {
  const Element& above = elements[parent];
  if (elements[child].ifc_class->is("IfcBuildingStorey")) return;
  elements[child].storey = above.ifc_class->is("IfcBuildingStorey") ? parent : above.storey;
  elements[child].space = above.ifc_class->is("IfcSpace") ? parent : above.space;
}

// Without recursion: a chain of parents can be as long as the model.
void place_along_parents(std::span<Element> elements) {
  enum class Visit : uint8_t { kNotYet, kOnPath, kDone };
  std::vector<Visit> visits(elements.size());
  std::vector<ElementId> path;
  for (ElementId start = 0; start < elements.size(); ++start) {
    ElementId at = start;
    for (; at != kNoElement && visits[at] == Visit::kNotYet; at = elements[at].parent) {
      visits[at] = Visit::kOnPath;
      path.push_back(at);
    }
    if (at != kNoElement && visits[at] == Visit::kOnPath) {
      elements[path.back()].parent = kNoElement;
      elements[path.back()].flaws.add(Flaw::kCycle);
    }
    for (; !path.empty(); path.pop_back()) {
      const ElementId parent = elements[path.back()].parent;
      if (parent != kNoElement) inherit_place(elements, path.back(), parent);
      visits[path.back()] = Visit::kDone;
    }
  }
}

// A door that is contained in the building as a whole is still on the storey of the wall that it fills.
void place_along_other_links(std::span<Element> elements, const LinksOf& links) {
  std::vector<ElementId> placed;
  const auto offer = [&](const Link& link) {
    const Element& from = elements[link.from];
    if (elements[link.to].storey != kNoElement) return;
    if (from.storey == kNoElement && !from.ifc_class->is("IfcBuildingStorey")) return;
    if (elements[link.to].is_a("IfcFacility") || elements[link.to].is_a("IfcSite")) return;
    inherit_place(elements, link.to, link.from);
    if (elements[link.to].storey != kNoElement) placed.push_back(link.to);
  };
  for (const Relation relation : kPlacingRelations) std::ranges::for_each(links(relation).all(), offer);
  for (size_t next = 0; next < placed.size();) {
    const ElementId element = placed[next++];
    for (const Relation relation : kPlacingRelations) std::ranges::for_each(links(relation).from(element), offer);
  }
}

}  // namespace

void flag_duplicate_ids(std::span<Element> elements) {
  Element* previous = nullptr;
  for (Element& element : elements) {
    if (!element.listed) continue;
    if (previous != nullptr && previous->id == element.id) {
      previous->flaws.add(Flaw::kDuplicateId);
      element.flaws.add(Flaw::kDuplicateId);
    }
    previous = &element;
  }
}

void resolve_hierarchy(std::span<Element> elements, const LinksOf& links) {
  assign_types(elements, links(Relation::kIsTypeOf));
  assign_parents(elements, links);
  place_along_parents(elements);
  place_along_other_links(elements, links);
}

}  // namespace bimq
