#include "query/fields/stored.hpp"

#include <algorithm>
#include <bit>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "base/parallel.hpp"

namespace bimq {

bool is_inherited_attribute(const Name& name) {
  return name.text != "Name" && name.text != "Description" && name.text != "Tag" && name.text != "ApplicableOccurrence";
}

bool is_overridden(const View& view, ElementId element, const PropertySet& set, const Property& property) {
  if (set.kind == PropertySet::Kind::kAttributes && !is_inherited_attribute(*property.name)) return true;
  return std::ranges::any_of(view.property_sets(element), [&](const PropertySet* own) {
    return own->name == set.name && std::ranges::count(own->properties, property.name, &Property::name) > 0;
  });
}

void drop_overridden(std::vector<Found>& values, size_t first) {
  // Names are interned, so their addresses identify them. The table keeps its room from element to element.
  static thread_local boost::unordered_flat_map<std::pair<const char*, const char*>, size_t> earlier;
  earlier.clear();
  size_t kept = first;
  for (size_t at = first; at < values.size(); ++at) {
    const Found& found = values[at];
    const auto [entry, added] = earlier.try_emplace({found.set.data(), found.name.data()}, kept);
    if (!added && (values[entry->second].origin != found.origin || values[entry->second].value == found.value))
      continue;
    values[kept++] = found;
  }
  values.resize(kept);
}

void all_stored(const View& view, ElementId element, std::vector<Found>& out) {
  find_stored(view, element, [](const PropertySet&, const Property&) { return true; }, out);
}

void add_set_flaws(const View& view, ElementId element, FlawTally& flaws) {
  for_each_set(view, element, [&](const PropertySet& set, Found::Origin) { flaws.add(set.flaws, set.place); });
}

uint64_t Layouts::of(const View& view, ElementId element) const {
  std::atomic<uint64_t>& known = known_[element];
  size_t layout = known.load(std::memory_order_relaxed);
  if (layout != 0) return layout;
  layout = 1;
  for_each_set(view, element, [&](const PropertySet& set, Found::Origin origin) {
    uint64_t names = 0;  // Mixed lightly, as this runs for every property; hash_combine then mixes fully.
    for (const Property& property : set.properties)
      names = (names + std::bit_cast<uintptr_t>(property.name) + (property.redacted() ? 1 : 0)) * 0x9E3779B97F4A7C15;
    boost::hash_combine(layout, std::tuple(set.name, set.kind, origin, names, set.flaws.any() ? element : kNoElement));
  });
  known.store(layout, std::memory_order_relaxed);
  return layout;
}

std::vector<std::string> stored_names(const View& view, std::span<const ElementId> elements) {
  using Pair = std::pair<const Name*, const Name*>;
  view.load_properties(elements);
  const auto pairs = parallel_collect<Pair>(elements.size(), 4096, [&](size_t begin, size_t end, auto& out) {
    boost::unordered_flat_set<Pair> seen;
    const auto& layouts = view.derived<Layouts>();
    boost::unordered_flat_set<uint64_t> met;
    for (const ElementId element : elements.subspan(begin, end - begin)) {
      if (!met.insert(layouts.of(view, element)).second) continue;
      for_each_set(view, element, [&](const PropertySet& set, Found::Origin) {
        for (const Property& property : set.properties) seen.emplace(set.name, property.name);
      });
    }
    out.assign(seen.begin(), seen.end());
  });
  std::vector<std::string> names;
  for (const auto& [set, name] : boost::unordered_flat_set<Pair>(pairs.begin(), pairs.end())) {
    names.push_back(Found{.set = set->text, .name = name->text}.label());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace bimq
