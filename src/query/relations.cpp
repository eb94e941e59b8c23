#include "query/relations.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

#include "base/sorted.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/spatial/ways.hpp"

namespace bimq {
namespace {

using Out = std::vector<Neighbour>;
using Append = void (*)(const View&, ElementId, Out&);

template <Relation... kRelations>
void forward(const View& view, ElementId from, Out& out) {
  for (const Relation relation : {kRelations...}) {
    for (const Link& link : view.links(relation).from(from)) out.push_back({link.to, link.place, link.side});
  }
}

template <Relation... kRelations>
void backward(const View& view, ElementId from, Out& out) {
  for (const Relation relation : {kRelations...}) {
    for (const Link& link : view.links(relation).to(from)) out.push_back({link.from, link.place, link.side});
  }
}

template <Append... kAlternatives>
void any_of(const View& view, ElementId from, Out& out) {
  (kAlternatives(view, from, out), ...);
}

template <Append kFirst, Append kSecond>
void then(const View& view, ElementId from, Out& out) {
  Out between;
  kFirst(view, from, between);
  for (const Neighbour& middle : between) kSecond(view, middle.element, out);
}

template <Append kAll, bool (*kKeep)(const Element&)>
void only(const View& view, ElementId from, Out& out) {
  Out all;
  kAll(view, from, all);
  std::ranges::copy_if(all, std::back_inserter(out), [&](const Neighbour& one) { return kKeep(view[one.element]); });
}

bool is_port(const Element& element) { return element.is_a("IfcPort"); }
bool is_no_port(const Element& element) { return !is_port(element); }
bool is_zone(const Element& element) { return element.is_a("IfcZone"); }
bool is_system(const Element& element) { return element.is_a("IfcSystem") && !is_zone(element); }
bool is_other_group(const Element& element) { return !element.is_a("IfcSystem") && !is_zone(element); }

using enum Relation;

constexpr Append kPorts = only<forward<kNests, kHasPort>, is_port>;
constexpr Append kMatingPorts = any_of<forward<kConnectsPort>, backward<kConnectsPort>>;

// Cited by the connection between the ports, and not by what joins a port to its element.
void connected(const View& view, ElementId from, Out& out) {
  Out mates;
  any_of<then<kPorts, kMatingPorts>, kMatingPorts>(view, from, mates);
  for (const Neighbour& mate : mates) {
    const size_t first = out.size();
    backward<kNests, kHasPort>(view, mate.element, out);
    for (size_t at = first; at < out.size(); ++at) out[at].via = mate.via;
  }
}

constexpr auto kWays = std::to_array<Way>({
    {"host", any_of<backward<kHasOpening, kHasFeature>, then<backward<kIsFilledBy>, backward<kHasOpening>>>},
    {"hosted", any_of<forward<kIsFilledBy>, then<forward<kHasOpening>, forward<kIsFilledBy>>>},
    {"openings", forward<kHasOpening>},
    {"whole", backward<kAggregates, kNests, kHasPort>},
    {"parts", only<forward<kAggregates, kNests>, is_no_port>},
    {"type", backward<kIsTypeOf>},
    {"occurrences", forward<kIsTypeOf>},
    {"container", backward<kContains>},
    {"contents", forward<kContains>},
    {"boundaries", forward<kIsBoundedBy>},
    // Some exporters bound a room by a door's opening.
    {"spaces", any_of<backward<kIsBoundedBy>, then<backward<kIsFilledBy>, backward<kIsBoundedBy>>>},
    {"systems", only<backward<kGroups>, is_system>},
    {"zones", only<backward<kGroups>, is_zone>},
    {"groups", only<backward<kGroups>, is_other_group>},
    {"members", forward<kGroups>},
    {"connected", connected},
    {"ports", kPorts, false},
    {"joined", any_of<forward<kConnects>, backward<kConnects>>},
    {"coverings", forward<kIsCoveredBy>},
    {"covers", backward<kIsCoveredBy>},
    {"referenced_in", backward<kReferences>},
    {"serves", forward<kServes>},
    {.name = "room", .append = append_rooms, .by_default = false, .derived = true},
    {.name = "room_contents", .append = append_room_contents, .by_default = false, .derived = true},
    {.name = "adjacent", .append = append_adjacent, .by_default = false, .derived = true},
    {.name = "through_door", .append = append_through_door, .by_default = false, .derived = true},
    {.name = "outside_doors", .append = append_outside_doors, .by_default = false, .derived = true},
});

}  // namespace

std::span<const Way> ways() { return kWays; }

std::vector<const Way*> ways_named(std::span<const std::string> names) {
  std::vector<const Way*> chosen;
  std::vector<std::string> known;
  for (const Way& way : kWays) {
    known.emplace_back(way.name);
    if (names.empty() ? way.by_default : std::ranges::count(names, way.name) > 0) chosen.push_back(&way);
  }
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0) fail_unknown("relation", name, known);
  }
  return chosen;
}

std::vector<Neighbour> neighbours(const View& view, ElementId from, const Way& way) {
  Out found;
  way.append(view, from, found);
  // Of several boundaries between the same two, an external one says the most.
  std::ranges::stable_sort(found, [](const Neighbour& a, const Neighbour& b) {
    return a.element != b.element ? a.element < b.element : a.side > b.side;
  });
  drop_repeats(found, &Neighbour::element);
  std::erase_if(found, [&](const Neighbour& one) { return one.element == from; });
  return found;
}

std::vector<Reached> walk(const View& view, ElementId start, std::span<const Way* const> ways, size_t depth) {
  std::vector<Reached> reached;
  boost::unordered_flat_set<ElementId> seen = {start};
  const auto expand = [&](ElementId from, size_t level) {
    for (const Way* way : ways) {
      for (const Neighbour& neighbour : neighbours(view, from, *way)) {
        if (seen.insert(neighbour.element).second || level == 1) reached.push_back({neighbour, way, level});
      }
    }
  };
  if (depth > 0) expand(start, 1);
  for (size_t next = 0; next < reached.size() && reached[next].depth < depth; ++next) {
    expand(reached[next].neighbour.element, reached[next].depth + 1);
  }
  return reached;
}

}  // namespace bimq
