#include "query/ids/unstated.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "query/ids/vocabulary.hpp"

namespace bimq::ids {
namespace {

// All that sources/gbxml gives, each also with "Type" after it. The other formats can name any class of element.
constexpr std::string_view kGbxmlClasses =
    "IfcProject IfcSite IfcBuilding IfcBuildingStorey IfcSpace IfcZone IfcWall IfcSlab IfcRoof IfcCovering IfcColumn "
    "IfcShadingDevice IfcWindow IfcDoor IfcOpeningElement IfcVirtualElement IfcBuildingElementProxy";

bool can_state(const FileFacts& file, const schema::Class& ifc_class) {
  if (file.format != "gbXML") return ifc_class.is_a("IfcObjectDefinition");
  std::string_view name = ifc_class.name;
  if (name.ends_with("Type")) name.remove_suffix(4);
  return std::ranges::count(split(kGbxmlClasses, ' '), name) > 0;
}

// A class that the rule is about and the format lacks. Only a prohibition needs all of its classes to be there.
std::string unstated_class(const FileFacts& file, const Specification& specification) {
  const Facet* entity = specification.entity();
  if (entity == nullptr) return {};
  const std::vector<const schema::Class*> classes = classes_named(entity->name);
  const auto is_stated = [&](const schema::Class* one) { return can_state(file, *one); };
  const auto lacking = std::ranges::find_if_not(classes, is_stated);
  if (lacking == classes.end()) return {};
  const auto is_object = [](const schema::Class* one) { return one->is_a("IfcObjectDefinition"); };
  if (specification.cardinality != Cardinality::kProhibited && std::ranges::any_of(classes, is_object)) return {};
  return in_capitals((*lacking)->name);
}

bool prohibits_classification(const Specification& specification) {
  const bool whole = specification.cardinality == Cardinality::kProhibited;
  return std::ranges::any_of(whole ? specification.applicability : specification.requirements, [&](const Facet& facet) {
    return facet.kind == Facet::Kind::kClassification && (whole || facet.cardinality == Cardinality::kProhibited);
  });
}

}  // namespace

bool is_ifc(const FileFacts& file) { return fold_case(file.format).starts_with("ifc"); }

std::string why_unstated(const View& view, const Specification& specification) {
  for (const FileFacts* file : view.files()) {
    if (is_ifc(*file)) continue;
    std::string lacking = unstated_class(*file, specification);
    const bool classifies = file->format != "gbXML" && file->format != "Revit JSON";
    if (lacking.empty() && !classifies && prohibits_classification(specification)) lacking = "classifications";
    if (!lacking.empty()) {
      return fmt::format("{}, as bimq reads it, has no statements for {}, so finding none there proves nothing.",
                         file->format, lacking);
    }
  }
  return {};
}

}  // namespace bimq::ids
