#include "policy/citable.hpp"

#include <algorithm>

namespace bimq {

Citable::Citable(const Model& reduced, const FieldRules& rules) : rules_(rules) {
  std::vector<ElementId> present;
  for (ElementId id = 0; id < reduced.elements().size(); ++id) {
    if (!reduced.elements()[id].id.empty()) present.push_back(id);
  }
  reduced.load_properties(present);
  const bool materials_shown = rules.of_built_in("material") == Treatment::kShow;
  for (const ElementId element : present) {
    add(reduced.property_sets(element));
    for (const MaterialPart& part : reduced.materials(element)) {
      if (part.is_gap() || !materials_shown) continue;
      add(part.place.ref, {.role = Role::kResource});
      add(part.material_place.ref, {.role = Role::kResource});
      add(part.property_sets);
    }
    for (const Classification& one : reduced.classifications(element)) {
      if (one.place.line != 0) add(one.place.ref, {.role = Role::kResource});
    }
  }
  for (size_t kind = 0; kind < kRelationKinds; ++kind) {
    for (const Link& link : reduced.links(static_cast<Relation>(kind)).all())
      add(link.place.ref, {.role = Role::kRelationship});
  }
}

void Citable::add(uint64_t ref, Use use) {
  Use& known = uses_.try_emplace(ref, use).first->second;
  if (use.role > known.role) known = use;
}

void Citable::add(PropertySets sets) {
  for (const PropertySet* set : sets) {
    const Use* known = find(set->place.ref);
    if (set->kind == PropertySet::Kind::kAttributes || (known != nullptr && known->role == Role::kSet)) continue;
    add(set->place.ref, {.role = Role::kSet, .set = set->name});
    for (const Property& property : set->properties) {
      // A predefined set's properties are its own attributes.
      if (property.ref == set->place.ref) continue;
      add(property.ref, {.role = property.redacted() ? Role::kRedactedProperty : Role::kProperty});
    }
  }
}

const Citable::Use* Citable::find(uint64_t ref) const {
  const auto found = uses_.find(ref);
  return found != uses_.end() ? &found->second : nullptr;
}

Treatment Citable::treatment(const Use& use, std::string_view attribute) const {
  const auto is_any = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, attribute) > 0;
  };
  // No field shows these, and they may repeat a withheld value or name a hidden element.
  if (is_any({"", "Description", "Specification", "Formula", "Expression"})) return Treatment::kDeny;
  switch (use.role) {
    case Role::kProperty: return Treatment::kShow;
    case Role::kRedactedProperty:
      if (attribute == "Name") return Treatment::kShow;
      return attribute.find("Value") != std::string_view::npos && attribute != "SetPointValue" ? Treatment::kRedact
                                                                                               : Treatment::kDeny;
    case Role::kRelationship: return attribute == "Name" ? Treatment::kDeny : Treatment::kShow;
    case Role::kResource:
      if (attribute == "LayerThickness" && rules_.by_pattern(kAttributesSet, "Thickness") != Treatment::kShow)
        return Treatment::kDeny;
      return rules_.by_pattern(kAttributesSet, attribute);
    case Role::kSet: break;
  }
  const bool structural = is_any({"GlobalId", "OwnerHistory", "Name", "HasProperties", "Quantities", "Properties",
                                  "ExtendedProperties", "Material"});
  return structural ? Treatment::kShow : rules_.of_field(use.set->text, attribute);
}

}  // namespace bimq
