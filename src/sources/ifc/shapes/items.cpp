#include "base/text.hpp"
#include "geometry/shell.hpp"
#include "sources/ifc/shapes/reader.hpp"

namespace bimq::ifc {
namespace {

std::vector<Instance> read_items(ShapeReader& reader, const Entity& representation) {
  std::vector<Instance> instances;
  representation["Items"].for_each([&](const Parameter& item) { read_item(reader, item, instances); });
  join_open(instances);
  return instances;
}

void read_mapped(ShapeReader& reader, const Entity& item, std::vector<Instance>& out) {
  const ShapeReader::Nested map(reader, item["MappingSource"]);
  const Transform placement = reader.transformation(item["MappingTarget"]) * reader.axes(map["MappingOrigin"]);
  const auto build = [&] { return read_items(reader, ShapeReader::Nested(reader, map["MappedRepresentation"])); };
  for (Instance& instance : reader.shared(map.place().ref, build)) {
    reader.spend(8);
    out.push_back({.solid = std::move(instance.solid), .placement = placement * instance.placement});
  }
}

std::vector<Solid> read_solids(ShapeReader& reader, const Parameter& reference, const Entity& item) {
  if (item.is_a("IfcSweptAreaSolid") || item.is_a("IfcSweptDiskSolid")) return read_sweep(reader, item);
  if (item.is_a("IfcBooleanResult")) return read_boolean(reader, item);
  if (item.is("IfcSectionedSolidHorizontal")) return read_sectioned_solid(reader, item);
  std::vector<Solid> solids;
  if (item.is_a("IfcManifoldSolidBrep")) {
    solids.push_back(read_brep(reader, item));
  } else if (item.is_a("IfcTessellatedFaceSet")) {
    solids.push_back(read_face_set(reader, item));
  } else if (item.is_a("IfcCsgPrimitive3D")) {
    solids.push_back(read_primitive(reader, item));
  } else if (item.is_a("IfcConnectedFaceSet") || item.is_a("IfcFace")) {
    solids.push_back(read_shell(reader, reference));
  } else if (const Parameter shells = item.either("FbsmFaces", "SbsmBoundary"); !shells.is_null()) {
    shells.for_each([&](const Parameter& shell) { solids.push_back(read_shell(reader, shell)); });
  } else if (!item.is_a("IfcCurve") && !item.is_a("IfcPoint") && !item.is("IfcGeometricCurveSet") &&
             !item.is_a("IfcTextLiteral") && !item.is_a("IfcStyledItem") && !item.is_a("IfcEdge") &&
             !item.is_a("IfcVertex") && !item.is("IfcAnnotationFillArea") && !item.is("IfcBoundingBox")) {
    unsupported(item);
  }
  return solids;
}

// Lower is better; nothing for an axis, a footprint, a box and the like.
std::optional<int> rank_as_body(const Entity& representation) {
  const std::string name = fold_case(representation["RepresentationIdentifier"].string());
  if (name == "body") return 0;
  if (name.starts_with("body") || name == "facetation" || name == "mesh") return 1;
  // An opening's Reference is a hole that its host's body has already.
  constexpr std::array kOthers = {"axis",     "box", "footprint", "annotation", "profile",      "clearance",
                                  "lighting", "cog", "surface",   "reference",  "surveypoints", "plan"};
  return std::ranges::count(kOthers, name) > 0 || !representation.is("IfcShapeRepresentation") ? std::nullopt
                                                                                               : std::optional(2);
}

}  // namespace

void read_item(ShapeReader& reader, const Parameter& reference, std::vector<Instance>& out) {
  const ShapeReader::Nested item(reader, reference);
  if (item.is("IfcMappedItem")) return read_mapped(reader, item, out);
  if (item.is("IfcCsgSolid")) return read_item(reader, item["TreeRootExpression"], out);
  if (item.is("IfcGeometricSet"))
    return item["Elements"].for_each([&](const Parameter& member) { read_item(reader, member, out); });
  for (Solid& solid : read_solids(reader, reference, item))
    out.push_back({.solid = std::make_shared<Solid>(std::move(solid))});
}

std::vector<Instance> read_body_items(ShapeReader& reader, const Parameter& product_shape) {
  if (product_shape.is_null()) return {};
  const ShapeReader::Nested shape(reader, product_shape);
  std::vector<std::pair<int, Parameter>> candidates;
  shape["Representations"].for_each([&](const Parameter& reference) {
    if (const std::optional<int> rank = rank_as_body(ShapeReader::Nested(reader, reference)))
      candidates.emplace_back(*rank, reference);
  });
  std::ranges::stable_sort(candidates, {}, &std::pair<int, Parameter>::first);
  for (const auto& [rank, reference] : candidates) {
    std::vector<Instance> instances = read_items(reader, ShapeReader::Nested(reader, reference));
    if (!instances.empty()) return instances;
  }
  return {};
}

}  // namespace bimq::ifc
