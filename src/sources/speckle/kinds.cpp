#include "sources/speckle/kinds.hpp"

#include <algorithm>
#include <array>

#include "base/ascii.hpp"
#include "base/text.hpp"
#include "sources/draft/draft.hpp"

namespace bimq::speckle {
namespace {

// Version 2's own classes, for objects that have no Revit category.
constexpr auto kCategoryOfClass = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Level", "Levels"},
    {"Room", "Rooms"},
    {"Space", "MEPSpaces"},
    {"Area", "Areas"},
    {"Wall", "Walls"},
    {"Floor", "Floors"},
    {"Ceiling", "Ceilings"},
    {"Roof", "Roofs"},
    {"Column", "Columns"},
    {"Duct", "DuctCurves"},
    {"Beam", "StructuralFraming"},
    {"Brace", "StructuralFraming"},
    {"Pipe", "PipeCurves"},
    {"CableTray", "CableTray"},
    {"Conduit", "Conduit"},
    {"Opening", "ShaftOpening"},
    {"Rebar", "Rebar"},
    {"GridLine", "Grids"},
    {"Topography", "Topography"},
    {"RevitStair", "Stairs"},
    {"RevitRailing", "StairsRailing"},
    {"ArchicadDoor", "Doors"},
    {"ArchicadWindow", "Windows"},
});

constexpr std::array<std::string_view, 16> kOtherClasses = {
    "DataChunk",  "Material",    "RenderMaterial",   "Parameter",           "Transform", "View", "View3D",    "Camera",
    "ModelCurve", "DetailCurve", "RoomBoundaryLine", "SpaceSeparationLine", "DataTable", "Text", "Dimension", "Blob"};
constexpr std::array<std::string_view, 16> kOtherCategories = {"materials",
                                                               "views",
                                                               "sheets",
                                                               "schedules",
                                                               "cameras",
                                                               "lines",
                                                               "roomseparationlines",
                                                               "<roomseparation>",
                                                               "mepspaceseparationlines",
                                                               "areaschemelines",
                                                               "textnotes",
                                                               "dimensions",
                                                               "detailcomponents",
                                                               "detailitems",
                                                               "iosmodelgroups",
                                                               "rvtlinks"};

bool has_word(std::string_view chain, std::string_view word) {
  for (size_t at = chain.find(word); at != std::string_view::npos; at = chain.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || chain[at - 1] == '.') && (end == chain.size() || chain[end] == ':')) return true;
  }
  return false;
}

std::string_view ifc_class_of(const Node& object, std::string_view chain) {
  if (const std::string_view declared = object.text("ifcType"); !declared.empty()) return declared;
  if (object.text("GlobalId").empty()) return {};
  for (const std::string_view name : {chain, object.text("type")}) {
    if (equals_ignoring_case(name.substr(0, 3), "ifc")) return name;
  }
  return {};
}

// The built-in one is the same in every language.
std::string_view category_of(const Node& object) {
  for (const std::string_view category :
       {object.text("builtInCategory"), object["properties"].text("builtInCategory"), object.text("category")}) {
    if (!category.empty()) return category;
  }
  return {};
}

std::optional<revit::Kind> kind_of(const Node& object, std::string_view category, std::string_view chain) {
  // Where the parts of a stair or curtain wall have a category, it says more than their class.
  for (const std::string_view name : {category, object.text("category")}) {
    if (const std::optional<revit::Kind> kind = revit::kind_of(name)) return kind;
  }
  if (chain.find("BuiltElements.") == std::string_view::npos) return std::nullopt;
  for (const auto& [word, its_category] : kCategoryOfClass) {
    if (has_word(chain, word)) return revit::kind_of(its_category);
  }
  return std::nullopt;
}

}  // namespace

bool is_a(const Node& object, std::string_view word) { return has_word(object.text("speckle_type"), word); }

bool is_bookkeeping(std::string_view key) {
  return key == "id" || key == "speckle_type" || key == "applicationId" || key == "totalChildrenCount" ||
         key == "units" || key.starts_with("__");
}

Identity identify(const Node& object) {
  static const revit::Kind kProxy = revit::generic_kind();
  const std::string_view chain = object.text("speckle_type");
  const auto is = [&](std::string_view word) { return has_word(chain, word); };
  if (const std::string_view name = ifc_class_of(object, chain); !name.empty()) {
    const schema::Class* known = ifc_class_named(name);
    return {Role::kIfcElement, {.occurrence = known != nullptr ? known : kProxy.occurrence}, name};
  }
  if (chain.empty() || is("Collection")) return {};

  const std::string_view category = category_of(object);
  Identity identity{.kind = kProxy, .native_class = category.empty() ? chain.substr(chain.rfind('.') + 1) : category};
  const auto as = [&](Role role) { return identity.role = role, identity; };
  const bool displayed = !object["displayValue"]->is_null() || !object["displayMesh"]->is_null();
  if (chain.starts_with("Objects.Geometry.")) {
    return as(is("Mesh") || is("Brep") || is("BrepX") || is("ExtrusionX") || is("SubDX") ? Role::kGeometry
                                                                                         : Role::kOther);
  }
  const std::string key = name_key(category.starts_with("OST_") ? category.substr(4) : category);
  if (is("ProjectInfo") || is("ModelInfo") || key == "projectinformation") return as(Role::kProject);
  if (std::ranges::any_of(kOtherClasses, is) || std::ranges::count(kOtherCategories, key) > 0 || is("BlockDefinition"))
    return as(Role::kOther);

  const std::optional<revit::Kind> kind = kind_of(object, category, chain);
  identity.kind = kind.value_or(kProxy);
  if (is("RevitElementType") || is("RevitSymbolElementType")) return as(Role::kType);
  if (identity.kind.occurrence->is("IfcBuildingStorey")) return as(Role::kLevel);
  const bool is_instance = !object["transform"]->is_null() &&
                           (is("InstanceProxy") || is("BlockInstance") || is("RevitInstance") || is("Instance"));
  const bool is_built = chain.find("BuiltElements.") != std::string_view::npos && !is("Network") &&
                        !is("NetworkElement") && !is("NetworkLink");
  return as(kind || displayed || is_instance || is_built || is("DataObject") ? Role::kElement : Role::kContainer);
}

}  // namespace bimq::speckle
