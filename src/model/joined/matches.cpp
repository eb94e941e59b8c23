#include "model/joined/matches.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/ascii.hpp"
#include "base/text.hpp"
#include "model/joined/notes.hpp"
#include "schema/global_id.hpp"

namespace bimq::joining {
namespace {

// Exporters differ on a product's class, but a room is never a wall, whatever their ids.
bool of_one_kind(const Element& a, const Element& b) {
  constexpr auto kKinds = std::to_array<schema::Term>({"IfcProject", "IfcSite", "IfcFacility", "IfcBuildingStorey",
                                                       "IfcSpace", "IfcTypeObject", "IfcGroup", "IfcPort"});
  return a.listed == b.listed &&
         std::ranges::all_of(kKinds, [&](schema::Term kind) { return a.is_a(kind) == b.is_a(kind); });
}

bool materials_differ(MaterialParts a, MaterialParts b) {
  const auto key = [](const MaterialPart& part) { return std::tuple(part.name, part.thickness, part.fraction); };
  return !a.empty() && !b.empty() && !std::ranges::equal(a, b, {}, key, key);
}

// Projects that start from one template share their types' ids, and then change the values.
bool types_differ(std::span<const Part> parts, Member a, Member b) {
  const Model& first = *parts[a.part].model;
  const Model& second = *parts[b.part].model;
  using Values = std::map<std::pair<std::string_view, std::string_view>, Value>;
  const auto filled = [](PropertySets sets) {
    Values values;
    for (const PropertySet* set : sets) {
      for (const Property& one : set->properties) {
        if (!one.unfilled && one.name->text != "NativeClass")
          values.try_emplace({set->name->text, one.name->text}, one.value);
      }
    }
    return values;
  };
  const Values known = filled(first.property_sets(a.element));
  const auto contradicts = [&](const Values::value_type& entry) {
    const auto found = known.find(entry.first);
    return found != known.end() && found->second != entry.second;
  };
  return std::ranges::any_of(filled(second.property_sets(b.element)), contradicts) ||
         materials_differ(first.materials(a.element), second.materials(b.element));
}

class IdMatcher {
 public:
  IdMatcher(std::span<const Part> parts, Matches& matches) : parts_(parts), matches_(matches) {}

  // Where a file repeats an id itself, its first goes with another file's first, and its second with the second.
  void match(std::span<const Member> same_id) {
    if (same_id.front().part == same_id.back().part) return;
    std::vector<std::vector<Member>> leaders;  // By their place among their own file's.
    for (size_t at = 0, nth = 0; at < same_id.size(); ++at) {
      const Member member = same_id[at];
      nth = at > 0 && same_id[at - 1].part == member.part ? nth + 1 : 0;
      if (!is_global(member)) continue;
      leaders.resize(std::max(leaders.size(), nth + 1));
      std::vector<Member>& rivals = leaders[nth];
      const auto same = std::ranges::find_if(rivals, [&](Member leader) { return is_same(leader, member); });
      if (same == rivals.end()) {
        if (!rivals.empty()) apart_.add(rivals[0], member);
        rivals.push_back(member);
        continue;
      }
      unite(*same, member);
    }
  }

  // Revit and Speckle write as a UUID what IFC writes in 22 characters.
  void match_other_spelling(Member member, std::span<const Member> by_id) {
    const std::string_view id = member.in(parts_).id;
    if (schema::is_global_id(id) || !is_global(member)) return;
    const std::string short_id = schema::global_id_of(id).value_or("");
    const auto id_of = [&](Member one) { return one.in(parts_).id; };
    for (const Member other : std::ranges::equal_range(by_id, std::string_view(short_id), {}, id_of)) {
      if (is_global(other) && matches_.may_unite(other, member) && is_same(matches_.leader_of(other), member)) {
        unite(other, member);
      }
    }
  }

  void report(std::vector<std::string>& notes) const {
    const auto note = [&](const Seen& seen, std::string_view what) {
      if (seen.count == 0) return;
      notes.push_back(fmt::format("{} ({}, such as {} in {} and {}).", what, counted(seen.count, "element"),
                                  seen.first.in(parts_).id, parts_[seen.first.part].name,
                                  parts_[seen.second.part].name));
    };
    note(united_, fmt::format("{} and cited to the first, with what only the others say added", kUnitedNote));
    note(apart_,
         "The same GlobalId in several files, for a type with other values or a thing of another kind: each is kept "
         "and counted");
  }

 private:
  struct Seen {
    size_t count = 0;
    Member first;
    Member second;

    void add(Member a, Member b) {
      if (count++ == 0) std::tie(first, second) = std::pair(a, b);
    }
  };

  [[nodiscard]] bool is_global(Member member) const {
    return has_global_id(member.in(parts_), parts_[member.part].model->facts());
  }

  void unite(Member known, Member member) {
    const Element& record = member.in(parts_);
    const bool is_frame = record.is_a("IfcProject") || record.is_a("IfcSite") || record.is_a("IfcFacility") ||
                          record.is_a("IfcBuildingStorey");
    if (matches_.followers_of(matches_.leader_of(known)).empty() && !is_frame) united_.add(known, member);
    matches_.unite(known, member);
  }

  [[nodiscard]] bool is_same(Member leader, Member member) const {
    if (!of_one_kind(leader.in(parts_), member.in(parts_))) return false;
    const auto differs = [&](Member other) { return types_differ(parts_, other, member); };
    return !member.in(parts_).is_a("IfcTypeObject") ||
           (!differs(leader) && std::ranges::none_of(matches_.followers_of(leader), differs));
  }

  std::span<const Part> parts_;
  Matches& matches_;
  Seen united_;
  Seen apart_;
};

}  // namespace

Matches::Matches(std::span<const Part> parts) : leaders_(parts.size()) {
  for (uint32_t part = 0; part < parts.size(); ++part) {
    leaders_[part].resize(parts[part].model->elements().size());
    for (ElementId element = 0; element < leaders_[part].size(); ++element) leaders_[part][element] = {part, element};
  }
}

std::span<const Member> Matches::followers_of(Member leader) const {
  const auto found = followers_.find(leader);
  return found != followers_.end() ? found->second : std::span<const Member>();
}

bool Matches::may_unite(Member a, Member b) const {
  const auto has_part = [&, leader = leader_of(b)](Member one) {
    return leader.part == one.part || std::ranges::count(followers_of(leader), one.part, &Member::part) > 0;
  };
  return !has_part(leader_of(a)) && std::ranges::none_of(followers_of(leader_of(a)), has_part);
}

void Matches::unite(Member a, Member b) {
  const auto [leader, joiner] = std::minmax({leader_of(a), leader_of(b)});
  std::vector<Member>& followers = followers_[leader];
  followers.push_back(joiner);
  std::ranges::copy(followers_of(joiner), std::back_inserter(followers));
  followers_.erase(joiner);
  std::ranges::sort(followers);
  for (const Member follower : followers) leaders_[follower.part][follower.element] = leader;
}

bool has_global_id(const Element& element, const FileFacts& file) {
  return !file.ids_are_local && (schema::is_global_id(element.id) || schema::global_id_of(element.id));
}

std::vector<Member> members_by_id(std::span<const Part> parts) {
  using Keyed = std::pair<std::string_view, Member>;
  std::vector<Keyed> all;
  std::vector<size_t> starts = {0};
  for (uint32_t part = 0; part < parts.size(); ++part) {
    const std::span<const Element> elements = parts[part].model->elements();
    for (ElementId element = 0; element < elements.size(); ++element) {
      if (!elements[element].id.empty()) all.emplace_back(elements[element].id, Member{part, element});
    }
    starts.push_back(all.size());
  }
  const auto start = [&](size_t part) {
    return all.begin() + static_cast<ptrdiff_t>(starts[std::min(part, parts.size())]);
  };
  for (size_t width = 1; width < parts.size(); width *= 2) {
    for (size_t part = 0; part < parts.size(); part += 2 * width) {
      std::inplace_merge(start(part), start(part + width), start(part + (2 * width)));
    }
  }
  std::vector<Member> members(all.size());
  std::ranges::transform(all, members.begin(), &Keyed::second);
  return members;
}

void match_ids(std::span<const Part> parts, std::span<const Member> by_id, Matches& matches,
               std::vector<std::string>& notes) {
  IdMatcher matcher(parts, matches);
  for (size_t begin = 0, end = 1; begin < by_id.size(); begin = end++) {
    while (end < by_id.size() && by_id[end].in(parts).id == by_id[begin].in(parts).id) ++end;
    matcher.match(by_id.subspan(begin, end - begin));
  }
  for (const Member member : by_id) matcher.match_other_spelling(member, by_id);
  matcher.report(notes);
}

}  // namespace bimq::joining
