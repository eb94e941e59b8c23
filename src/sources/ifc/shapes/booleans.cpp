#include "geometry/boolean.hpp"
#include "geometry/sweeps.hpp"
#include "sources/ifc/shapes/reader.hpp"

namespace bimq::ifc {
namespace {

using geometry::Operation;

Solid read_half_space(ShapeReader& reader, const Entity& item, const geometry::Box& reach) {
  const ShapeReader::Nested plane(reader, item["BaseSurface"]);
  if (!plane.is("IfcPlane")) unsupported(plane);
  const Transform frame = reader.axes(plane["Position"]);
  // With the flag set, the plane's normal points away from the material.
  const Vec3 outwards = frame.axes[2] * (ShapeReader::flag(item["AgreementFlag"]) ? 1.0 : -1.0);
  if (!item.is("IfcPolygonalBoundedHalfSpace") || reach.empty())
    return geometry::half_space(frame.origin, outwards, reach);

  const Transform position = reader.axes(item["Position"]);
  const double middle = position.inverse()(reach.centre()).z;
  const double length = reach.diagonal() + 1;
  Solid prism = extrude(geometry::Region::of(read_curve(reader, item["PolygonalBoundary"])), {0, 0, 2 * length});
  prism.transform(position * Transform{.origin = {0, 0, middle - length}});
  const Solid rest = geometry::half_space(frame.origin, -outwards, prism.mesh.box());
  return combine(prism, Operation::kDifference, {&rest, 1});
}

// `reach` is what a half-space has to cover.
void read_operand(ShapeReader& reader, const Parameter& reference, const geometry::Box& reach,
                  std::vector<Solid>& out) {
  if (const ShapeReader::Nested item(reader, reference); item.is_a("IfcHalfSpaceSolid")) {
    out.push_back(read_half_space(reader, item, reach));
    return;
  }
  std::vector<Instance> instances;
  read_item(reader, reference, instances);
  for (const Instance& instance : instances) out.push_back(instance.placed());
}

}  // namespace

std::vector<Solid> read_boolean(ShapeReader& reader, const Entity& item) {
  // ((a - b) - c) - d is read in a loop: a beam can have hundreds of cuts.
  const std::string name = item["Operator"].enumeration();
  std::vector<std::unique_ptr<Entity>> chain;
  const Entity* innermost = &item;
  for (auto next = std::make_unique<Entity>();; next = std::make_unique<Entity>()) {
    reader.load((*innermost)["FirstOperand"], *next);
    reader.spend(1000);  // Each is kept in memory.
    if (!next->is_a("IfcBooleanResult") || (*next)["Operator"].enumeration() != name) break;
    innermost = chain.emplace_back(std::move(next)).get();
  }

  std::vector<Instance> instances;
  read_item(reader, (*innermost)["FirstOperand"], instances);
  std::vector<Solid> solids;
  geometry::Box reach;
  for (const Instance& instance : instances) reach.add(solids.emplace_back(instance.placed()).mesh.box());
  if (solids.empty()) unsupported(item);
  std::vector<Solid> others;
  for (size_t at = chain.size(); at-- > 0;) read_operand(reader, (*chain[at])["SecondOperand"], reach, others);
  read_operand(reader, item["SecondOperand"], reach, others);

  if (name == "UNION") {
    others.insert(others.end(), solids.begin() + 1, solids.end());
    return {combine(solids[0], Operation::kUnion, others)};
  }
  for (Solid& solid : solids)
    solid = combine(solid, name == "INTERSECTION" ? Operation::kIntersection : Operation::kDifference, others);
  return solids;
}

}  // namespace bimq::ifc
