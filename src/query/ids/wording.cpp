// Facets in words.
#include <fmt/core.h>

#include "base/text.hpp"
#include "query/ids/rules.hpp"

namespace bimq::ids {
namespace {

std::string name_of(const Restriction& name) {
  if (name.patterns.empty() && name.limits.empty() && name.choices.size() == 1) return name.choices[0];
  if (name.patterns.size() == 1 && name.limits.empty() && name.choices.empty())
    return "/" + name.patterns[0].expression() + "/";
  return "(" + name.described() + ")";
}

std::string whole_of(const Facet& facet) {
  return name_of(facet.name) + (facet.value ? " whose predefined type is " + facet.value->described() : "");
}

// What follows "be" or "have".
std::string thing_of(const Facet& facet) {
  const std::string value = facet.value ? facet.value->described() : "";
  const std::string with_value = facet.value ? " that is " + value : "";
  switch (facet.kind) {
    case Facet::Kind::kEntity: return "an " + whole_of(facet);
    case Facet::Kind::kPartOf:
      return "part of an " + whole_of(facet) + (facet.relation.empty() ? "" : " by " + facet.relation);
    case Facet::Kind::kClassification: return "a classification in " + name_of(facet.name) + with_value;
    case Facet::Kind::kAttribute: return "an attribute " + name_of(facet.name) + with_value;
    case Facet::Kind::kMaterial: return "a material" + with_value;
    case Facet::Kind::kProperty: break;
  }
  return fmt::format("a property {}.{}{}{}", name_of(facet.set), name_of(facet.name),
                     facet.data_type.empty() ? "" : " (" + facet.data_type + ")", with_value);
}

bool is_about_being(const Facet& facet) {
  return facet.kind == Facet::Kind::kEntity || facet.kind == Facet::Kind::kPartOf;
}

}  // namespace

std::string requirement_sentence(const Facet& facet) {
  const std::string rest = (is_about_being(facet) ? "be " : "have ") + thing_of(facet);
  if (facet.cardinality == Cardinality::kOptional) return fmt::format("Must {}, or none at all.", rest);
  return fmt::format("Must {}{}.", facet.cardinality == Cardinality::kProhibited ? "not " : "", rest);
}

std::string applicability_phrase(const Specification& specification) {
  std::vector<std::string> parts;
  for (const Facet& facet : specification.applicability) {
    parts.push_back((is_about_being(facet) ? "is " : "has ") + thing_of(facet));
  }
  return join(parts, " and ");
}

}  // namespace bimq::ids
