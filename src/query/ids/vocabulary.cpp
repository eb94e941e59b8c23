#include "query/ids/vocabulary.hpp"

#include <algorithm>

namespace bimq::ids {

using schema::Schema;
using schema::Term;
using schema::Version;

std::string in_capitals(std::string_view name) {
  std::string capitals(name);
  std::ranges::transform(capitals, capitals.begin(), to_upper);
  return capitals;
}

std::vector<const schema::Class*> classes_named(const Restriction& name) {
  std::vector<const schema::Class*> found;
  for (const Version version : {Version::kIfc4, Version::kIfc4x3, Version::kIfc2x3, Version::kInterim}) {
    const Schema& schema = Schema::of(version);
    for (const std::string& choice : name.choices) {
      const schema::Class* one = schema.find_class(Term(choice));
      if (one != nullptr && name.accepts(in_capitals(one->name))) found.push_back(one);
    }
    if (name.is_finite()) continue;
    for (const schema::Class& one : schema.classes()) {
      if (name.accepts(in_capitals(one.name))) found.push_back(&one);
    }
  }
  return found;
}

std::vector<const schema::Attribute*> attributes_named(const schema::Class& ifc_class, const Restriction& name) {
  std::vector<const schema::Attribute*> found;
  for (size_t at = 0; at < ifc_class.attribute_count(); ++at) {
    if (name.accepts(ifc_class.attribute(at).name)) found.push_back(&ifc_class.attribute(at));
  }
  return found;
}

std::vector<Relation> relations_named(std::string_view name) {
  using enum Relation;
  if (name == "IFCRELAGGREGATES") return {kAggregates};
  if (name == "IFCRELASSIGNSTOGROUP") return {kGroups};
  if (name == "IFCRELNESTS") return {kNests};
  if (name == "IFCRELCONTAINEDINSPATIALSTRUCTURE") return {kContains};
  if (!name.empty()) return {kIsFilledBy, kHasOpening};
  return {kContains, kAggregates, kNests, kIsFilledBy, kHasOpening, kGroups};
}

const schema::Class* class_implied_by(const schema::Class& type) {
  const Schema& old = Schema::of(Version::kIfc2x3);
  if (old.find_class(type.term) != &type || !type.name.ends_with("Type")) return nullptr;
  const Term occurrence(type.name.substr(0, type.name.rfind("Type")));
  return old.find_class(occurrence) == nullptr ? Schema::of(Version::kIfc4).find_class(occurrence) : nullptr;
}

const schema::Class* class_in_ifc2x3(const schema::Class& later) {
  const Schema& old = Schema::of(Version::kIfc2x3);
  if (old.find_class(later.term) != nullptr) return nullptr;
  // The one row of IDS's table that does not follow from the type's supertype.
  if (later.is("IfcVibrationIsolator")) return old.find_class("IfcEquipmentElement");
  const schema::Class* type = old.find_class(Term(std::string(later.name) + "Type"));
  if (type == nullptr || type->supertype == nullptr) return nullptr;
  const std::string_view above = type->supertype->name;
  return old.find_class(Term(above.substr(0, above.rfind("Type"))));
}

std::optional<Content> content_of(std::string_view type) {
  if (type.ends_with("[]")) return Content::kList;
  if (type == "STRING" || type == "BINARY") return Content::kText;
  if (type == "INTEGER") return Content::kInteger;
  if (type == "REAL" || type == "NUMBER") return Content::kReal;
  if (type == "BOOLEAN" || type == "LOGICAL") return Content::kBoolean;
  for (const Version version : {Version::kIfc4, Version::kIfc4x3, Version::kIfc2x3}) {
    const Schema& schema = Schema::of(version);
    if (schema.find_class(Term(type)) != nullptr) return Content::kObject;
    const schema::Type* found = schema.find_type(Term(type));
    if (found == nullptr) continue;
    if (found->kind == schema::Type::Kind::kDefined) return content_of(found->definition);
    return found->kind == schema::Type::Kind::kEnumeration ? Content::kText : Content::kObject;
  }
  return std::nullopt;
}

}  // namespace bimq::ids
