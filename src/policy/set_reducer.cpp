#include "policy/set_reducer.hpp"

#include <algorithm>

#include "policy/reduced_elements.hpp"

namespace bimq {

Treatment SetReducer::treatment_of(const PropertySet& set, const Name& name, const Element* owner) {
  const bool attribute = set.kind == PropertySet::Kind::kAttributes && owner != nullptr;
  const void* context = attribute ? static_cast<const void*>(owner->ifc_class) : set.name;
  const auto [entry, added] = treatments_.try_emplace({context, &name});
  if (added) {
    entry->second =
        attribute ? attribute_treatment(rules_, *owner, name.text) : rules_.of_field(set.name->text, name.text);
  }
  return entry->second;
}

const PropertySet* SetReducer::reduce(const PropertySet& set, const Element* owner) {
  const auto is_shown = [&](const Property& property) {
    return treatment_of(set, *property.name, owner) == Treatment::kShow;
  };
  // An empty set could be one whose properties were all denied, and has to look the same.
  if (std::ranges::all_of(set.properties, is_shown)) return set.properties.empty() ? nullptr : &set;

  kept_.clear();
  for (const Property& property : set.properties) {
    const Treatment treatment = treatment_of(set, *property.name, owner);
    if (treatment == Treatment::kShow) kept_.push_back(property);
    if (treatment != Treatment::kRedact) continue;
    kept_.push_back({.name = property.name,
                     .value = Value::redacted(rules_.placeholder),
                     .ref = property.ref,
                     .line = property.line});
  }
  if (kept_.empty()) return nullptr;
  PropertySet reduced = set;
  reduced.properties = writer_.copy<Property>(kept_);
  return writer_.store(reduced);
}

PropertySets SetReducer::reduce(PropertySets sets, const Element* owner) {
  // Remembering a small set costs more than going through it again; a large one may be shared by every element.
  constexpr size_t kLarge = 24;
  std::vector<const PropertySet*> left;
  for (const PropertySet* set : sets) {
    const PropertySet* reduced = nullptr;
    if (set->properties.size() < kLarge) {
      reduced = reduce(*set, owner);
    } else {
      const auto [entry, added] = large_sets_.try_emplace(set);
      if (added) entry->second = reduce(*set, owner);
      reduced = entry->second;
    }
    if (reduced != nullptr) left.push_back(reduced);
  }
  return std::ranges::equal(left, sets) ? sets : writer_.copy<const PropertySet*>(left);
}

MaterialParts SetReducer::reduce(MaterialParts parts) {
  if (parts.empty()) return {};
  const auto [entry, added] = materials_.try_emplace(parts.data());
  if (!added) return entry->second;
  const Treatment names = rules_.of_built_in("material");
  if (names == Treatment::kDeny) return {};

  const auto withholds = [&](std::string_view attribute) {
    return rules_.by_pattern(kAttributesSet, attribute) != Treatment::kShow;
  };
  std::vector<MaterialPart> reduced(parts.begin(), parts.end());
  for (MaterialPart& part : reduced) {
    if (names == Treatment::kRedact) {
      part = {.name = rules_.placeholder, .place = part.place, .material_place = part.place};
      continue;
    }
    part.property_sets = reduce(part.property_sets);
    if (withholds("LayerThickness") || withholds("Thickness")) part.thickness.reset();
    if (withholds("Fraction")) part.fraction.reset();
    if (withholds("Category")) part.category = {};
    if (withholds("LayerSetName")) part.set_name = {};
    if (withholds("ProfileName")) part.profile_ref = 0;
    if (!part.thickness) part.flaws.remove(Flaw::kNonFinite);
  }
  if (names == Treatment::kRedact) reduced.resize(1);
  return entry->second = writer_.copy<MaterialPart>(reduced);
}

}  // namespace bimq
