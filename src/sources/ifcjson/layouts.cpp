#include "sources/ifcjson/layouts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sources/ifc/vocabulary.hpp"

namespace bimq::ifcjson {
namespace {

using schema::Term;
using schema::Type;
using Kind = Expected::Kind;

constexpr size_t kLongestName = 128;
constexpr size_t kMostNames = 60'000;

constexpr auto kShared = std::to_array<Term>({
    "IfcObjectPlacement",
    "IfcGridAxis",
    "IfcRepresentationMap",
    "IfcMaterial",
    "IfcMaterialProfile",
    "IfcNamedUnit",
    "IfcDerivedUnit",
    "IfcCoordinateOperation",
});

const Type* type_in_any_release(const schema::Schema& preferred, Term term) {
  if (const Type* type = preferred.find_type(term)) return type;
  for (const schema::Version version : schema::kReleasedVersions) {
    if (const Type* type = schema::Schema::of(version).find_type(term)) return type;
  }
  return nullptr;
}

}  // namespace

Expected Layouts::expected_of(std::string_view declared) const {
  declared = declared.substr(0, declared.find('['));
  if (declared == "STRING") return {Kind::kText};
  if (declared == "INTEGER") return {Kind::kInteger};
  if (declared == "REAL" || declared == "NUMBER") return {Kind::kReal};
  if (declared == "BOOLEAN") return {Kind::kEnumeration};
  if (declared == "LOGICAL") return {Kind::kLogical};
  if (!declared.starts_with("Ifc")) return {};
  const Term term(declared);
  const Type* type = schema_.find_class(term) == nullptr ? type_in_any_release(schema_, term) : nullptr;
  if (type == nullptr) return {Kind::kEntity, declared};
  if (type->kind == Type::Kind::kDefined) return expected_of(type->definition);
  if (type->kind == Type::Kind::kEnumeration) return {Kind::kEnumeration};
  const auto is_entity = [&](std::string_view member) { return expected_of(member).allows_entity(); };
  return {std::ranges::any_of(split(type->definition, ' '), is_entity) ? Kind::kEntityOrValue : Kind::kAnyValue};
}

const Layout* Layouts::add(std::string_view type) {
  if (!equals_ignoring_case(type.substr(0, 3), "ifc") || !std::ranges::all_of(type, is_word)) return nullptr;
  if (type.size() > kLongestName || layouts_.size() == kMostNames) return nullptr;
  Layout& layout = layouts_.emplace_back();
  layout.name = layout.keyword = type;
  for (char& c : layout.keyword) c = to_upper(c);
  by_name_.emplace(layout.name, &layout);

  const Term term(type);
  const Type* value = schema_.find_type(term);
  if (value == nullptr) layout.ifc_class = schema_.find_class_in_any_release(term);
  if (layout.ifc_class == nullptr) value = type_in_any_release(schema_, term);
  if (value != nullptr) {
    layout.content = expected_of(value->name);
    return &layout;
  }
  if (layout.ifc_class == nullptr) layout.ifc_class = schema_.find_class("IfcElement");
  const schema::Class& ifc_class = *layout.ifc_class;
  for (size_t at = 0; at < ifc_class.attribute_count(); ++at) {
    const schema::Attribute& attribute = ifc_class.attribute(at);
    layout.slots.push_back({&attribute, attribute.term, expected_of(attribute.type)});
  }
  layout.is_rooted = ifc_class.is_a("IfcRoot");
  layout.is_relationship = ifc_class.is_a("IfcRelationship");
  layout.is_geometry = ifc::is_geometry(ifc_class);
  layout.is_shared = std::ranges::any_of(kShared, [&](Term shared) { return ifc_class.is_a(shared); });
  return &layout;
}

}  // namespace bimq::ifcjson
