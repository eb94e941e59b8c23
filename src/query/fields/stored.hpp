#pragma once

#include <atomic>
#include <vector>

#include "policy/view.hpp"
#include "query/fields/found.hpp"

// The one home of IFC's rule that an element has its type's values, unless it overrides them.
namespace bimq {

// Whether a type hands this attribute on. Its name, description and tag are its own.
bool is_inherited_attribute(const Name& name);

// Whether the element keeps this value of its type's from applying.
bool is_overridden(const View& view, ElementId element, const PropertySet& set, const Property& property);

// Drops, from `first` on, a type's value where the occurrence has one of the same set and name, and exact repeats.
void drop_overridden(std::vector<Found>& values, size_t first);

// Calls visit(set, origin) for the element's sets and then its type's.
template <typename Visit>
void for_each_set(const View& view, ElementId element, Visit visit) {
  const auto own = view.property_sets(element);
  // An element's sets lie far apart, and their cache misses can overlap.
  for (const PropertySet* set : own) __builtin_prefetch(set->properties.data());
  for (const PropertySet* set : own) visit(*set, Found::Origin::kOccurrence);
  if (view[element].type == kNoElement) return;
  for (const PropertySet* set : view.property_sets(view[element].type)) visit(*set, Found::Origin::kType);
}

inline Found found_in(const PropertySet& set, const Property& property, Found::Origin origin) {
  return {.value = property.value,
          .set = set.name->text,
          .name = property.name->text,
          .place = property.place(),
          .flaws = property.flaws,
          .origin = origin,
          .set_kind = set.kind,
          .unfilled = property.unfilled};
}

// Appends the element's stored values for which wanted(set, property) holds.
template <typename Wanted>
void find_stored(const View& view, ElementId element, Wanted wanted, std::vector<Found>& out) {
  const size_t first = out.size();
  for_each_set(view, element, [&](const PropertySet& set, Found::Origin origin) {
    const bool type_attributes = origin == Found::Origin::kType && set.kind == PropertySet::Kind::kAttributes;
    for (const Property& property : set.properties) {
      if (wanted(set, property) && (!type_attributes || is_inherited_attribute(*property.name))) {
        out.push_back(found_in(set, property, origin));
      }
    }
  });
  if (out.size() > first + 1) drop_overridden(out, first);
}

// Appends all of them: attributes, properties and quantities.
void all_stored(const View& view, ElementId element, std::vector<Found>& out);

// The flaws of the element's sets as such. A missing member may be the very one that was asked for.
void add_set_flaws(const View& view, ElementId element, FlawTally& flaws);

// A number that is equal for elements whose sets and properties have the same names and redactions, so that what one
// lacks, all lack. An element with a flawed set shares it with none. It differs from run to run. For View::derived.
class Layouts {
 public:
  explicit Layouts(const View& view) : known_(view.capacity()) {}
  [[nodiscard]] uint64_t of(const View& view, ElementId element) const;

 private:
  mutable std::vector<std::atomic<uint64_t>> known_;  // 0 until asked for.
};

// "Set.Name" for each stored value that any of the elements has.
std::vector<std::string> stored_names(const View& view, std::span<const ElementId> elements);

}  // namespace bimq
