#include "sources/ifc/vocabulary.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace bimq::ifc {
namespace {

using schema::Class;
using schema::Term;
using schema::Version;

constexpr size_t kMostClasses = 60'000;

constexpr auto kGeometry = std::to_array<Term>({
    "IfcRepresentationItem",
    "IfcRepresentation",
    "IfcRepresentationMap",
    "IfcProductRepresentation",
    "IfcObjectPlacement",
    "IfcConnectionGeometry",
    "IfcShapeAspect",
    "IfcPresentationItem",
    "IfcPresentationStyle",
    "IfcPresentationStyleAssignment",
    "IfcPresentationLayerAssignment",
    "IfcColourSpecification",
    "IfcSurfaceStyleShading",
    "IfcTextureCoordinate",
    "IfcTextureCoordinateIndices",
    "IfcTextureVertex",
    "IfcPreDefinedItem",
    "IfcProfileDef",
    "IfcGridAxis",
    "IfcVirtualGridIntersection",
});

// Found by class, not by reference.
constexpr auto kReadInBulk = std::to_array<Term>({
    "IfcObjectDefinition",
    "IfcRelationship",
    "IfcMaterialProperties",
    "IfcCoordinateOperation",
    "IfcApplication",
    "IfcUnitAssignment",
});

// Numerous, and not needed to place an element or to find its properties.
constexpr auto kSeldomRead = std::to_array<Term>({"IfcRelSpaceBoundary", "IfcRelConnectsElements"});

bool is_any(const Class& ifc_class, std::span<const Term> terms) {
  return std::ranges::any_of(terms, [&](Term term) { return ifc_class.is_a(term); });
}

step::Keep what_to_keep(const Class& ifc_class) {
  if (is_any(ifc_class, kSeldomRead)) return step::Keep::kListing;
  if (!ifc_class.in_a_schema || is_any(ifc_class, kReadInBulk)) return step::Keep::kText;
  return is_geometry(ifc_class) ? step::Keep::kNothing : step::Keep::kPosition;
}

size_t depth_of(const Class& ifc_class) {
  return ifc_class.supertype != nullptr ? 1 + depth_of(*ifc_class.supertype) : 0;
}

}  // namespace

SchemaChoice choose_schema(std::string_view identifier) {
  const std::string name = fold_case(trim(identifier));
  if (!name.starts_with("ifc")) return {};
  Version version = Version::kIfc4x3;
  if (name.starts_with("ifc1") || name.starts_with("ifc2")) version = Version::kIfc2x3;
  if (name == "ifc4" || name.starts_with("ifc4_") || name.starts_with("ifc4r") || name.starts_with("ifc2x4") ||
      name.starts_with("ifc4x1") || name.starts_with("ifc4x2")) {
    version = Version::kIfc4;
  }
  constexpr std::array kReleased = {"ifc2x3",        "ifc2x3_tc1", "ifc4",        "ifc4_add1",   "ifc4_add2",
                                    "ifc4_add2_tc1", "ifc4x3",     "ifc4x3_add1", "ifc4x3_add2", "ifc4x3_tc1"};
  return {.schema = &schema::Schema::of(version), .exact = std::ranges::count(kReleased, name) > 0};
}

bool is_geometry(const Class& ifc_class) { return is_any(ifc_class, kGeometry); }

Vocabulary::Vocabulary(const schema::Schema& schema) : schema_(schema) {}

step::ClassCode Vocabulary::classify(std::span<const std::string> keywords, bool with_geometry) {
  const std::scoped_lock lock(mutex_);
  // A complex instance is of the most specific of its classes.
  const Class* chosen = &find_or_invent(keywords[0]);
  for (const std::string& keyword : keywords.subspan(1)) {
    const Class& part = find_or_invent(keyword);
    if (depth_of(part) > depth_of(*chosen)) chosen = &part;
  }
  const auto [found, added] = codes_.try_emplace(chosen);
  if (added) {
    found->second = {.kind = static_cast<uint16_t>(classes_.size()), .keep = what_to_keep(*chosen)};
    classes_.push_back(chosen);
  }
  step::ClassCode code = found->second;
  if (with_geometry) code.keep = is_geometry(*chosen) ? step::Keep::kPosition : step::Keep::kNothing;
  return code;
}

const Class& Vocabulary::find_or_invent(const std::string& keyword) {
  if (const Class* known = schema_.find_class_in_any_release(Term(keyword))) return *known;
  if (const auto found = unknown_.find(keyword); found != unknown_.end()) return found->second.plain;
  if (unknown_.size() == kMostClasses) {
    throw Error(ErrorKind::kInput, fmt::format("the file has more unknown classes than the limit of {}", kMostClasses));
  }
  const Class blank{.term = Term(keyword), .in_a_schema = false};
  auto& [name, unknown] = *unknown_.emplace(keyword, Unknown{.plain = blank, .element = blank}).first;
  unknown.plain.name = unknown.element.name = name;
  unknown.element.supertype = schema_.find_class("IfcElement");
  unknown.element.inherited_count = unknown.element.supertype->attribute_count();
  return unknown.plain;
}

std::vector<bool> Vocabulary::kinds_where(const std::function<bool(const Class&)>& wanted) const {
  std::vector<bool> kinds;
  for (const Class* ifc_class : classes_) kinds.push_back(wanted(*ifc_class));
  return kinds;
}

const Class& Vocabulary::as_element(const Class& unknown) const {
  return unknown_.at(std::string(unknown.name)).element;
}

}  // namespace bimq::ifc
