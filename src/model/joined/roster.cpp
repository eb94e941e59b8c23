#include "model/joined/roster.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "base/parallel.hpp"
#include "model/hierarchy.hpp"

namespace bimq::joining {

Roster::Roster(std::span<const Part> parts, std::span<const Member> by_id, const Matches& matches) : parts_(parts) {
  for (const Part& part : parts) ids_.emplace_back(part.model->elements().size(), kNoElement);
  members_.reserve(by_id.size());
  for (const Member leader : by_id) {
    if (!matches.leads(leader)) continue;
    starts_.push_back(members_.size());
    members_.push_back(leader);
    std::ranges::copy(matches.followers_of(leader), std::back_inserter(members_));
    for (const Member member : std::span(members_).subspan(starts_.back())) {
      ids_[member.part][member.element] = static_cast<ElementId>(starts_.size() - 1);
    }
  }
  elements_.resize(starts_.size());
  starts_.push_back(members_.size());
  parallel_for(elements_.size(), 8192, [&](size_t begin, size_t end) {
    for (size_t at = begin; at < end; ++at) elements_[at] = translated(members_[starts_[at]]);
  });
  for (ElementId element = 0; element < elements_.size(); ++element) {
    for (const Member follower : members_of(element).subspan(1)) add_follower(element, follower);
  }
  cut_cycles();
}

Element Roster::translated(Member member) const {
  Element element = member.in(parts_);
  element.ref = joined_ref(member.part, element.ref);
  for (ElementId* other : {&element.type, &element.parent, &element.storey, &element.space}) {
    *other = element_of(member.part, *other);
  }
  return element;
}

void Roster::add_follower(ElementId element, Member follower) {
  Element& leader = elements_[element];
  const Element& other = followers_.emplace(element, translated(follower))->second;
  if (other.id != leader.id) former_ids_.emplace(other.id, element);
  for (const auto text : {&Element::name, &Element::long_name, &Element::description, &Element::tag,
                          &Element::object_type, &Element::predefined_type, &Element::family}) {
    if ((leader.*text).empty()) leader.*text = other.*text;
  }
  if (leader.type == kNoElement) leader.type = other.type;
  if (leader.parent == kNoElement) leader.parent = other.parent;
  if (leader.storey == kNoElement) leader.storey = other.storey;
  if (leader.space == kNoElement && leader.storey == other.storey) leader.space = other.space;
  if (other.storey != kNoElement && other.storey != leader.storey) leader.flaws.add(Flaw::kFilesDisagree);
}

// Two files can each make one element part of the other.
void Roster::cut_cycles() {
  if (followers_.empty()) return;
  std::vector<ElementId> reached_from(elements_.size(), kNoElement);
  for (ElementId start = 0; start < elements_.size(); ++start) {
    for (ElementId at = start; at != kNoElement && reached_from[at] == kNoElement; at = elements_[at].parent) {
      reached_from[at] = start;
      if (elements_[at].parent == kNoElement || reached_from[elements_[at].parent] != start) continue;
      elements_[at].parent = kNoElement;
      elements_[at].flaws.add(Flaw::kCycle);
    }
  }
}

std::vector<const Element*> Roster::records_of(ElementId element) const {
  std::vector<const Element*> records = {&elements_[element]};
  for (auto [at, end] = followers_.equal_range(element); at != end; ++at) records.push_back(&at->second);
  return records;
}

std::vector<ElementId> Roster::once_known_as(std::string_view id) const {
  std::vector<ElementId> found;
  for (auto [at, end] = former_ids_.equal_range(id); at != end; ++at) found.push_back(at->second);
  return found;
}

Links Roster::links(Relation relation) const {
  // An element has one container, whole, host and type, so the first file to give it one is believed.
  const bool has_one = relation == Relation::kIsTypeOf || std::ranges::count(kPlacingRelations, relation) > 0;
  boost::unordered_flat_map<std::pair<ElementId, ElementId>, uint32_t> first_part;
  std::vector<Link> whole;
  std::vector<Link> broken;
  for (uint32_t part = 0; part < parts_.size(); ++part) {
    const Links& own = parts_[part].model->links(relation);
    const auto translate = [&](const Link& link) {
      return Link{element_of(part, link.from), element_of(part, link.to), joined_place(part, link.place), link.side};
    };
    for (const Link& stated : own.all()) {
      const Link link = translate(stated);
      const bool may_repeat = members_of(link.to).size() > 1;
      if (!may_repeat ||
          first_part.try_emplace({has_one ? kNoElement : link.from, link.to}, part).first->second == part) {
        whole.push_back(link);
      }
    }
    std::ranges::transform(own.broken(), std::back_inserter(broken), translate);
  }
  return Links(std::move(whole), std::move(broken));
}

}  // namespace bimq::joining
