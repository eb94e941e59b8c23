#include "policy/reduced_elements.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "base/parallel.hpp"
#include "model/hierarchy.hpp"

namespace bimq {
namespace {

constexpr auto kTexts = std::to_array<std::pair<std::string_view, std::string_view Element::*>>({
    {"Name", &Element::name},
    {"LongName", &Element::long_name},
    {"Description", &Element::description},
    {"Tag", &Element::tag},
    {"ObjectType", &Element::object_type},
    {"PredefinedType", &Element::predefined_type},
});

// The built-in fields that show this element's Name or LongName on other elements.
std::string_view repeated_as(const Element& element, std::string_view attribute) {
  const bool is_name = attribute == "Name";
  if (!is_name && attribute != "LongName") return {};
  if (element.is_a("IfcBuildingStorey")) return "storey_name";
  if (element.is_a("IfcSpace")) return is_name ? "space_name" : "space_long_name";
  if (element.is_a("IfcTypeObject")) return "type_name";
  if (element.is_a("IfcZone")) return "zone";
  return element.is_a("IfcSystem") ? "system" : "";
}

// For each element, the nearest at or above it that is listed: a hidden one must look as if it had never been there.
std::vector<ElementId> nearest_listed(std::span<const Element> elements, std::span<const Exposure> exposure) {
  constexpr ElementId kUnknown = kNoElement - 1;
  std::vector<ElementId> nearest(elements.size(), kUnknown);
  for (ElementId id = 0; id < elements.size(); ++id) {
    if (exposure[id] >= Exposure::kStub) nearest[id] = id;
  }
  std::vector<ElementId> path;
  for (ElementId start = 0; start < elements.size(); ++start) {
    ElementId at = start;
    for (path.clear(); at != kNoElement && nearest[at] == kUnknown; at = elements[at].parent) path.push_back(at);
    for (const ElementId hidden : path) nearest[hidden] = at != kNoElement ? nearest[at] : kNoElement;
  }
  return nearest;
}

class Reducer {
 public:
  Reducer(const Model& model, const Policy& policy, std::span<const Exposure> exposure)
      : policy_(policy),
        elements_(model.elements()),
        exposure_(exposure),
        nearest_(nearest_listed(elements_, exposure)),
        blank_{.ifc_class = model.facts().schema->find_class("IfcRoot"), .listed = false},
        family_(policy.fields.of_built_in("family")),
        user_label_(std::max({policy.fields.by_pattern(kAttributesSet, "ObjectType"),
                              policy.fields.by_pattern(kAttributesSet, "ElementType"),
                              policy.fields.by_pattern(kAttributesSet, "ProcessType")})),
        shape_type_(policy.fields.by_pattern(kAttributesSet, "ShapeType")) {
    for (ElementId id = 0; id < elements_.size(); ++id) {
      const Element& element = elements_[id];
      if (exposure[id] == Exposure::kHidden || treatments_.contains(element.ifc_class)) continue;
      Treatments& treatments = treatments_[element.ifc_class];
      for (size_t at = 0; at < kTexts.size(); ++at)
        treatments[at] = attribute_treatment(policy.fields, element, kTexts[at].first);
    }
  }

  [[nodiscard]] Element reduce(ElementId id) const {
    if (exposure_[id] == Exposure::kHidden) return blank_;
    Element element = elements_[id];
    element.listed = exposure_[id] != Exposure::kInherited;
    withhold_texts(element);
    const auto if_shown = [&](ElementId other) {
      return other != kNoElement && exposure_[other] == Exposure::kShown ? other : kNoElement;
    };
    element.parent = element.parent != kNoElement ? nearest_[element.parent] : kNoElement;
    element.storey = if_shown(element.storey);
    element.space = if_shown(element.space);
    if (element.type != kNoElement && exposure_[element.type] == Exposure::kHidden) element.type = kNoElement;

    element.flaws.remove(Flaw::kDuplicateId);  // Found again among those that remain.
    if (policy_.hides_elements()) {
      for (const Flaw flaw : {Flaw::kMissingReference, Flaw::kSeveralContainers, Flaw::kSeveralTypes, Flaw::kCycle}) {
        element.flaws.remove(flaw);  // Each can be caused by a hidden element.
      }
    }
    if (exposure_[id] != Exposure::kStub) return element;
    return {.id = element.id,
            .name = element.name,
            .ifc_class = element.ifc_class,
            .ref = element.ref,
            .line = element.line,
            .parent = element.parent};
  }

 private:
  using Treatments = std::array<Treatment, kTexts.size()>;

  // Even a text that is absent gets the placeholder: its absence is withheld too.
  void withhold(std::string_view& text, Treatment treatment, Element& element) const {
    if (treatment == Treatment::kShow) return;
    text = treatment == Treatment::kRedact ? std::string_view(policy_.fields.placeholder) : std::string_view();
    element.flaws.remove(Flaw::kLegacyEncoding);
  }

  void withhold_texts(Element& element) const {
    const Treatments& treatments = treatments_.find(element.ifc_class)->second;
    if (element.user_defined_type && user_label_ != Treatment::kShow) element.predefined_type = "USERDEFINED";
    for (size_t at = 0; at < kTexts.size(); ++at) withhold(element.*kTexts[at].second, treatments[at], element);
    if (element.ifc_class->position_of("ShapeType") != SIZE_MAX)
      withhold(element.predefined_type, shape_type_, element);
    if (treatments.back() != Treatment::kShow || shape_type_ != Treatment::kShow) element.user_defined_type = false;
    // The family is a piece of the element's or its type's name.
    const bool type_name_withheld = element.type != kNoElement && exposure_[element.type] != Exposure::kHidden &&
                                    treatments_.find(elements_[element.type].ifc_class)->second[0] != Treatment::kShow;
    withhold(element.family,
             std::max({family_, treatments[0], type_name_withheld ? Treatment::kDeny : Treatment::kShow}), element);
  }

  const Policy& policy_;
  std::span<const Element> elements_;
  std::span<const Exposure> exposure_;
  std::vector<ElementId> nearest_;
  Element blank_;
  Treatment family_;
  Treatment user_label_;
  Treatment shape_type_;
  boost::unordered_flat_map<const schema::Class*, Treatments> treatments_;
};

}  // namespace

Treatment attribute_treatment(const FieldRules& rules, const Element& element, std::string_view attribute) {
  const std::string_view built_in = repeated_as(element, attribute);
  const Treatment treatment = rules.of_field(kAttributesSet, attribute);
  return built_in.empty() ? treatment : std::max(treatment, rules.by_pattern(kAttributesSet, built_in));
}

std::span<const Element> reduce_elements(const Model& model, const Policy& policy, std::span<const Exposure> exposure,
                                         Arena& arena) {
  const Reducer reducer(model, policy, exposure);
  const std::span<Element> reduced = arena.make_room<Element>(exposure.size());
  parallel_for(reduced.size(), 4096, [&](size_t begin, size_t end) {
    for (size_t at = begin; at < end; ++at) std::construct_at(&reduced[at], reducer.reduce(static_cast<ElementId>(at)));
  });
  flag_duplicate_ids(reduced);
  return reduced;
}

}  // namespace bimq
