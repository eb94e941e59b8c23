#include "sources/cobie/identity.hpp"

#include <fmt/core.h>

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "schema/global_id.hpp"
#include "sources/draft/draft.hpp"
#include "sources/revit/vocabulary.hpp"

namespace bimq::cobie {
namespace {

// "IfcDoor" for IfcDoor, IfcDoorType and IfcDoorStyle.
std::string_view without_type(std::string_view name) {
  for (const std::string_view ending : {"Type", "Style"}) {
    if (name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  return name;
}

// The class that is named, or its counterpart where a type's row names an occurrence's class or the other way round.
const schema::Class* product_class(std::string_view name, bool of_type) {
  const schema::Class* named = ifc_class_named(name);
  if (named == nullptr) return nullptr;
  const schema::Term wanted = of_type ? schema::Term("IfcTypeObject") : schema::Term("IfcElement");
  if (named->is_a(wanted)) return named;
  const schema::Class* other = ifc_class_named(fmt::format("{}{}", without_type(named->name), of_type ? "Type" : ""));
  return other != nullptr && other->is_a(wanted) ? other : nullptr;
}

Kind product_kind(std::string_view ext_object, bool of_type, const schema::Class* type) {
  if (const schema::Class* named = product_class(ext_object, of_type)) return {named};
  if (const std::optional<revit::Kind> kind = revit::kind_of(ext_object);
      kind && kind->occurrence->is_a("IfcElement")) {
    if (const schema::Class* found = of_type ? kind->type : kind->occurrence) return {found, kind->predefined_type};
  }
  if (const schema::Class* typed = type != nullptr ? product_class(type->name, false) : nullptr) return {typed};
  return {ifc_class_named(of_type ? "IfcBuildingElementProxyType" : "IfcBuildingElementProxy")};
}

std::string_view usual_class(Table table) {
  switch (table) {
    case Table::kFacility: return "IfcBuilding";
    case Table::kFloor: return "IfcBuildingStorey";
    case Table::kSpaceType: return "IfcSpaceType";
    case Table::kSpace: return "IfcSpace";
    case Table::kZone: return "IfcZone";
    case Table::kSystem: return "IfcSystem";
    case Table::kContact: return "IfcActor";
    case Table::kSpare: return "IfcConstructionProductResource";
    case Table::kResource: return "IfcConstructionEquipmentResource";
    case Table::kJob: return "IfcTask";
    case Table::kEvent: return "IfcEvent";
    default: return "IfcGroup";
  }
}

}  // namespace

bool is_lasting_id(std::string_view identifier) {
  if (schema::is_global_id(identifier)) return true;
  return (identifier.size() == 36 || identifier.size() == 45) && identifier[8] == '-' &&
         identifier.find_first_not_of("0123456789abcdefABCDEF-") == std::string_view::npos;
}

std::string Ids::take(std::string_view identifier, std::string_view kind, std::string_view name) {
  constexpr size_t kDigits = 16;
  if (is_lasting_id(identifier) && uses_[std::string(identifier)]++ == 0) return std::string(identifier);
  const std::string id =
      "cobie-" + sha256(fmt::format("{}\n{}\n{}", name_key(facility_), kind, name_key(name))).substr(0, kDigits);
  const size_t uses = ++uses_[id];
  return uses == 1 ? id : fmt::format("{}-{}", id, uses);
}

Kind kind_of(Table table, std::string_view ext_object, const schema::Class* type) {
  if (table == Table::kType || table == Table::kComponent) return product_kind(ext_object, table == Table::kType, type);
  const schema::Class* usual = ifc_class_named(usual_class(table));
  const schema::Class* named = ifc_class_named(ext_object);
  return {named != nullptr && named->is_a(usual->term) ? named : usual};
}

}  // namespace bimq::cobie
