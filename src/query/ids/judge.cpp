// The facets entity, classification and material.
#include "query/ids/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "query/ids/vocabulary.hpp"

namespace bimq::ids {
namespace {

constexpr size_t kMostNamed = 5;

struct PredefinedType {
  std::string_view text;
  bool user_defined = false;
};

PredefinedType own_predefined_type(const Element& element) {
  // Element has IFC2X3's ShapeType in the same place, and IDS does not count that.
  if (element.ifc_class->position_of("ShapeType") != SIZE_MAX) return {};
  return {.text = element.predefined_type, .user_defined = element.user_defined_type};
}

bool states_predefined_type(const View& view, const Element& element) {
  const size_t position = element.ifc_class->position_of("PredefinedType");
  if (position == SIZE_MAX) return false;
  const Statement statement = view.statement(element.ref).value_or(Statement());
  return position < statement.attributes.size() && !statement.attributes[position].value.plain.is_null();
}

// IDS asks the type first, where the rest of bimq asks the occurrence.
PredefinedType predefined_type(const View& view, const Element& element) {
  const PredefinedType of_type =
      element.type != kNoElement ? own_predefined_type(view[element.type]) : PredefinedType();
  const bool says_nothing = of_type.text.empty() || of_type.text == "NOTDEFINED" || of_type.text == "USERDEFINED";
  if (!says_nothing) return of_type;
  // Element repeats even a type's NOTDEFINED where the occurrence has nothing.
  const bool repeats = !of_type.text.empty() && element.predefined_type == of_type.text;
  if (repeats && !states_predefined_type(view, element))
    return of_type.text == "USERDEFINED" ? of_type : PredefinedType();
  return own_predefined_type(element);
}

Match judge_entity(const View& view, const Facet& facet, const Element& element, Finding* finding) {
  const bool matches = is_of_class(facet.name, element.ifc_class, implied_class(view, element)) &&
                       (!facet.value || has_predefined_type(view, element, *facet.value));
  return found(matches ? Match::kMatches : Match::kDifferent, finding, element.place(),
               [&] { return fmt::format("It is an {}.", described_entity(view, element, facet.value.has_value())); });
}

Match judge_classification(const View& view, const Facet& facet, const Subject& subject, Finding* finding) {
  const std::vector<Classification> all =
      subject.resource != nullptr
          ? std::vector(subject.resource->classifications.begin(), subject.resource->classifications.end())
          : view.classifications(subject.element);
  if (all.empty()) return found(Match::kAbsent, finding, {}, [] { return "It has no classification."; });
  const auto is_wanted = [&](std::string_view code) { return !code.empty() && facet.value->accepts(code); };
  const auto described = [](const Classification& one) {
    return fmt::format("{}in {}", one.code.empty() ? "" : "as " + in_quotes(one.code) + " ", in_quotes(one.system));
  };
  Place nearest = all[0].place;
  for (const Classification& one : all) {
    if (!facet.name.accepts(one.system)) continue;
    nearest = one.place;
    if (!facet.value || is_wanted(one.code) ||
        std::ranges::any_of(view.derived<Details>().texts(Details::Text::kBroaderCodes, one.place.ref), is_wanted)) {
      return found(Match::kMatches, finding, one.place, [&] { return "It is classified " + described(one) + "."; });
    }
  }
  // Another system says nothing about this one, but one with no name could be it.
  const bool in_system = std::ranges::any_of(
      all, [&](const Classification& one) { return one.system.empty() || facet.name.accepts(one.system); });
  return found(in_system ? Match::kDifferent : Match::kAbsent, finding, nearest, [&] {
    std::vector<std::string> texts;
    std::ranges::transform(all, std::back_inserter(texts), described);
    return "It is classified " + join_some(texts, kMostNamed) + ".";
  });
}

Place place_of_material(const MaterialPart& part) {
  return part.material_place.line != 0 ? part.material_place : part.place;
}

std::string described_materials(MaterialParts parts) {
  std::vector<std::string> names;
  for (const MaterialPart& part : parts) {
    std::string name = in_quotes(part.name.empty() ? part.part_name : part.name);
    if (!part.is_gap() && std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  return "It is made of " + join_some(names, kMostNamed) + ".";
}

Match judge_material(const View& view, const Facet& facet, const Subject& subject, Finding* finding) {
  const MaterialParts parts = subject.resource != nullptr ? MaterialParts() : view.materials(subject.element);
  const auto first = std::ranges::find_if_not(parts, &MaterialPart::is_gap);
  if (first == parts.end()) return found(Match::kAbsent, finding, {}, [] { return "It has no material."; });
  const auto is_wanted = [&](std::string_view name) { return !name.empty() && facet.value->accepts(name); };
  const auto matching = std::ranges::find_if(first, parts.end(), [&](const MaterialPart& part) {
    if (!facet.value || is_wanted(part.name) || is_wanted(part.category) || is_wanted(part.part_name) ||
        is_wanted(part.set_name)) {
      return true;
    }
    // Where its material has no category, `category` is the part's own already.
    return part.role != MaterialPart::Role::kMaterial && !part.category.empty() &&
           std::ranges::any_of(view.derived<Details>().texts(Details::Text::kOwnCategory, part.place.ref), is_wanted);
  });
  const bool matches = matching != parts.end();
  return found(matches ? Match::kMatches : Match::kDifferent, finding, place_of_material(matches ? *matching : *first),
               [&] { return described_materials(parts); });
}

}  // namespace

const schema::Class* implied_class(const View& view, const Element& element) {
  if (element.type == kNoElement) return nullptr;
  const schema::Class* implied = class_implied_by(*view[element.type].ifc_class);
  return implied != nullptr && class_in_ifc2x3(*implied) == element.ifc_class ? implied : nullptr;
}

bool is_of_class(const Restriction& name, const schema::Class* own, const schema::Class* implied) {
  return name.accepts(in_capitals(own->name)) || (implied != nullptr && name.accepts(in_capitals(implied->name)));
}

bool has_predefined_type(const View& view, const Element& element, const Restriction& wanted) {
  const PredefinedType type = predefined_type(view, element);
  // A pattern is held to the user's text alone: USERDEFINED would meet many by chance.
  return (!type.text.empty() && wanted.accepts(type.text)) ||
         (type.user_defined && wanted.is_finite() && wanted.accepts("USERDEFINED"));
}

std::string described_entity(const View& view, const Element& element, bool with_predefined_type) {
  if (!with_predefined_type) return std::string(element.ifc_class->name);
  const std::string_view type = predefined_type(view, element).text;
  return fmt::format("{} with {}", element.ifc_class->name,
                     type.empty() ? "no predefined type" : "the predefined type " + in_quotes(type));
}

Judge judge_for(const View& view, const Facet& facet, std::span<const Subject> subjects) {
  switch (facet.kind) {
    case Facet::Kind::kAttribute: return attribute_judge(view, facet, subjects);
    case Facet::Kind::kProperty: return property_judge(view, facet, subjects);
    case Facet::Kind::kPartOf: return part_of_judge(view, facet);
    case Facet::Kind::kEntity:
      return [&](const Subject& one, Finding* finding) { return judge_entity(view, facet, *one.record, finding); };
    case Facet::Kind::kClassification:
      return [&](const Subject& one, Finding* finding) { return judge_classification(view, facet, one, finding); };
    case Facet::Kind::kMaterial: break;
  }
  // Read now by all threads, and not later by one while the others wait.
  if (!subjects.empty() && subjects[0].resource == nullptr) static_cast<void>(view.materials(subjects[0].element));
  return [&](const Subject& one, Finding* finding) { return judge_material(view, facet, one, finding); };
}

}  // namespace bimq::ids
