#include "query/ids/withheld.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "policy/policy.hpp"
#include "policy/reduced_elements.hpp"
#include "query/ids/vocabulary.hpp"

namespace bimq::ids {
namespace {

using schema::Class;

bool reduces(const Policy* policy) { return policy != nullptr && (policy->hides_elements() || policy->fields.any()); }

bool allows(const Policy& policy, const Class& ifc_class) {
  return !policy.types ||
         std::ranges::any_of(*policy.types, [&](const Class* one) { return ifc_class.is_a(one->term); });
}

std::string withheld(std::string_view what) { return fmt::format("The policy withholds {}.", what); }

std::string any_withheld(const FieldRules& rules, std::initializer_list<std::string_view> attributes) {
  for (const std::string_view name : attributes) {
    if (rules.by_pattern(kAttributesSet, name) != Treatment::kShow) return withheld(name);
  }
  return {};
}

std::string against_attribute(const Policy& policy, const Specification& specification, const Facet& facet) {
  const Facet* entity = specification.entity();
  for (const Class* ifc_class : classes_named(entity != nullptr ? entity->name : Restriction())) {
    if (!ifc_class->is_a("IfcObjectDefinition")) continue;
    for (const schema::Attribute* attribute : attributes_named(*ifc_class, facet.name)) {
      if (attribute->name == "GlobalId") continue;
      // Under any rule, a list of references loses those that cannot be cited.
      if (attribute_treatment(policy.fields, {.ifc_class = ifc_class}, attribute->name) != Treatment::kShow ||
          (attribute->list_depth > 0 && content_of(attribute->type) == Content::kObject)) {
        return withheld(attribute->name);
      }
    }
  }
  return {};
}

std::string against_property(const FieldRules& rules, const Facet& facet) {
  if (!rules.any()) return {};
  // A set that has lost all its properties is gone, so even which sets there are is not known.
  if (facet.set.choices.size() != 1 || !facet.name.is_finite()) {
    return "The policy withholds some properties, and these names could match them.";
  }
  for (const std::string& name : facet.name.choices) {
    if (rules.of_field(facet.set.choices[0], name) != Treatment::kShow)
      return withheld(facet.set.choices[0] + "." + name);
    // The policy knows a predefined set by its class, and IDS by whatever its Name is.
    for (const schema::Version version : schema::kReleasedVersions) {
      for (const Class& set : schema::Schema::of(version).classes()) {
        if (!set.is_a("IfcPropertySetDefinition")) continue;
        const size_t position = set.position_of(schema::Term(name));
        const bool is_its_own = position != SIZE_MAX && position > set.position_of("Description");
        if (is_its_own && rules.of_field(set.name, name) != Treatment::kShow)
          return withheld(fmt::format("{}.{}", set.name, name));
      }
    }
  }
  return {};
}

}  // namespace

std::string why_not_checkable(const View& view, const Specification& specification, const Facet& facet) {
  if (!reduces(view.policy())) return {};
  const Policy& policy = *view.policy();
  const FieldRules& rules = policy.fields;
  switch (facet.kind) {
    case Facet::Kind::kAttribute: return against_attribute(policy, specification, facet);
    case Facet::Kind::kProperty: return against_property(rules, facet);
    case Facet::Kind::kClassification:
      return rules.of_built_in("classification") != Treatment::kShow ? withheld("classifications") : "";
    case Facet::Kind::kMaterial:
      if (rules.of_built_in("material") != Treatment::kShow) return withheld("materials");
      return facet.value ? any_withheld(rules, {"Category", "LayerSetName"}) : "";
    case Facet::Kind::kPartOf:
      if (policy.hides_elements()) return "The policy withholds some elements, and with them what is part of what.";
      break;
    case Facet::Kind::kEntity: break;
  }
  return facet.value ? any_withheld(rules, {"PredefinedType", "ObjectType", "ElementType", "ProcessType", "ShapeType"})
                     : "";
}

bool may_hide_subjects(const View& view, const Specification& specification) {
  if (!reduces(view.policy())) return false;
  const Policy& policy = *view.policy();
  const Facet* entity = specification.entity();
  if (entity == nullptr) return policy.hides_elements();
  if (policy.storeys || (policy.types && !entity->name.is_finite())) return true;
  const bool has_ifc2x3 = std::ranges::any_of(
      view.files(), [](const FileFacts* file) { return file->schema->version() == schema::Version::kIfc2x3; });
  return std::ranges::any_of(classes_named(entity->name), [&](const Class* one) {
    if (!one->is_a("IfcObjectDefinition") || !allows(policy, *one)) return true;
    // There it is written as another class, which the policy need not allow.
    const Class* written = has_ifc2x3 ? class_in_ifc2x3(*one) : nullptr;
    return written != nullptr && !allows(policy, *written);
  });
}

bool is_stub(const View& view, const Element& element) {
  const Policy* policy = view.policy();
  return policy != nullptr && policy->hides_elements() &&
         (element.is_a("IfcProject") || element.is_a("IfcSite") || element.is_a("IfcFacility")) &&
         (policy->storeys || !allows(*policy, *element.ifc_class));
}

}  // namespace bimq::ids
