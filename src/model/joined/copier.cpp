#include "model/joined/copier.hpp"

#include <algorithm>

namespace bimq::joining {

const Name* Copier::intern(const Name* name) {
  const Name*& known = names_[name];
  if (known == nullptr) known = table_.intern(name->text);
  return known;
}

PropertySets Copier::copy(uint32_t part, PropertySets sets) {
  const std::span<const PropertySet*> copies = writer_.copy<const PropertySet*>(sets);
  for (const PropertySet*& set : copies) {
    const PropertySet* unshared = nullptr;
    const PropertySet*& known = set->kind == PropertySet::Kind::kAttributes ? unshared : sets_[set];
    if (known == nullptr) {
      const std::span<Property> properties = writer_.copy<Property>(set->properties);
      for (Property& property : properties) {
        property.name = intern(property.name);
        property.ref = joined_place(part, property.place()).ref;
      }
      known = writer_.store(
          PropertySet{intern(set->name), properties, joined_place(part, set->place), set->kind, set->flaws});
    }
    set = known;
  }
  return copies;
}

MaterialParts Copier::copy(uint32_t part, MaterialParts materials) {
  if (materials.empty()) return {};
  MaterialParts& known = materials_[{materials.data(), materials.size()}];
  if (!known.empty()) return known;
  const std::span<MaterialPart> copies = writer_.copy<MaterialPart>(materials);
  for (MaterialPart& one : copies) {
    if (one.profile_ref != 0) one.profile_ref = joined_ref(part, one.profile_ref);
    one.property_sets = copy(part, one.property_sets);
    one.place = joined_place(part, one.place);
    one.material_place = joined_place(part, one.material_place);
  }
  return known = copies;
}

PropertySets Copier::add(PropertySets known, PropertySets more, bool flag) {
  std::vector<const PropertySet*> all;
  boost::unordered_flat_map<std::pair<const Name*, const Name*>, Property*> held;
  const auto keep = [&](PropertySet set, std::span<const Property> properties) {
    const std::span<Property> kept = writer_.copy<Property>(properties);
    set.properties = kept;
    all.push_back(writer_.store(set));
    return kept;
  };
  for (const PropertySet* set : known) {
    for (Property& property : keep(*set, set->properties)) held.try_emplace({set->name, property.name}, &property);
  }
  for (const PropertySet* set : more) {
    std::vector<Property> added;
    for (const Property& property : set->properties) {
      const auto found = held.find({set->name, property.name});
      if (found == held.end()) {
        added.push_back(property);
      } else if (Property& first = *found->second; first.unfilled && !property.unfilled) {
        first = property;
      } else if (flag && !property.unfilled && first.value != property.value && first.name->text != "NativeClass") {
        first.flaws.add(Flaw::kFilesDisagree);
      }
    }
    if (!added.empty()) keep(*set, added);
  }
  return writer_.copy<const PropertySet*>(all);
}

}  // namespace bimq::joining
