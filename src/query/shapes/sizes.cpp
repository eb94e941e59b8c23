#include "query/shapes/sizes.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/solid.hpp"
#include "query/shapes/memo.hpp"
#include "query/shapes/wholes.hpp"

namespace bimq {
namespace {

using geometry::Mesh;
using geometry::OrientedBox;
using geometry::Outline;

struct Meshes {
  Mesh gross;
  Mesh net;
  bool has_net = true;
  bool is_cut = false;  // Otherwise `net` is left empty, as it would be the same.
  bool one_curved_solid = false;
};

// Empty if a part could not be built: a figure of the rest would pass for the whole's.
Meshes meshes_of(const View& view, ElementId element, bool with_net = false) {
  std::vector<ElementId> shapes = shaped_parts(view, element);
  if (shapes.empty()) shapes.push_back(element);
  std::vector<geometry::Body> bodies;
  Meshes meshes;
  for (const ElementId shape : shapes) {
    if (!view.measures(shape).box) return {};
    const geometry::Body& body = bodies.emplace_back(view.body(shape));
    meshes.gross.append(world_mesh(body, false));
    meshes.has_net = meshes.has_net && body.has_net;
    meshes.is_cut = meshes.is_cut || !std::ranges::equal(body.gross, body.net, {}, &geometry::Instance::solid,
                                                         &geometry::Instance::solid);
    meshes.one_curved_solid = shapes.size() == 1 && body.gross.size() == 1 && body.gross[0].solid->curved;
  }
  if (!with_net || !meshes.is_cut) return meshes;
  for (const geometry::Body& body : bodies) meshes.net.append(world_mesh(body));
  return meshes;
}

// Its width and height are those of its section.
void size_linear(const View& view, ElementId element, const Meshes& meshes, OrientedBox box, Sizes& sizes) {
  const std::optional<double> axis = view.measures(element).axis_length;
  // A duct can be shorter than it is wide, but a beam may well be swept across.
  const bool swept_along = axis && (view[element].is_a("IfcFlowSegment") || view[element].is_a("IfcReinforcingBar"));
  const auto misfit = [&](const OrientedBox::Side& side) {
    return swept_along ? std::abs(side.size - axis.value_or(0)) : -side.size;
  };
  auto* const along = std::ranges::min_element(box.sides, {}, misfit);
  std::rotate(box.sides.begin(), along, along + 1);
  const bool curves = axis && meshes.one_curved_solid && *axis > box.sides[0].size;
  sizes.length = swept_along || curves ? axis : box.sides[0].size;
  sizes.width = box.sides[1].size;
  sizes.height = box.sides[2].size;
}

void size_wall(const View& view, ElementId wall, const Meshes& meshes, const OrientedBox& box, Sizes& sizes) {
  if (sizes.sheet) {
    sizes.gross_side_area = glm::length(*sizes.sheet);
    sizes.side_area = view.measures(wall).surface_area;
    return;
  }
  // The rectangle with the footprint's area and perimeter is the wall unrolled.
  const Outline& plan = gross_footprint(view, wall);
  const double quarter = plan.perimeter() / 4;
  const double thickness = quarter - std::sqrt(std::max(0.0, (quarter * quarter) - plan.area()));
  sizes.bent = view[wall].is_a("IfcWall") && thickness > 0 && thickness < box.sides[1].size / 2;
  if (sizes.bent) {
    const geometry::Measures measures = whole_measures(view, wall);
    sizes.length = plan.area() / thickness;
    sizes.width = thickness;
    if (measures.volume) sizes.side_area = *measures.volume / thickness;
    if (measures.gross_volume) sizes.gross_side_area = *measures.gross_volume / thickness;
    return;
  }
  sizes.gross_side_area = shadow_area(meshes.gross, box.sides[1].direction);
  if (meshes.has_net)
    sizes.side_area = meshes.is_cut ? shadow_area(meshes.net, box.sides[1].direction) : sizes.gross_side_area;
}

Sizes make_sizes(const View& view, ElementId element) {
  const Meshes meshes = meshes_of(view, element, is_wall(view[element]));
  if (meshes.gross.points.empty()) return {};
  const Element& record = view[element];
  const bool stands = is_wall(record) || record.is_a("IfcSpace") || record.is_a("IfcStair") ||
                      record.is_a("IfcStairFlight") || record.is_a("IfcRailing");
  const OrientedBox box = stands ? upright_box(meshes.gross) : oriented_box(meshes.gross);
  Sizes sizes{.box = box, .length = box.sides[0].size, .width = box.sides[1].size, .height = box.sides[2].size};
  if (meshes.gross.loops.size() == 1 && view.measures(element).box)
    sizes.sheet = meshes.gross.area_vector(meshes.gross.loops[0]);
  if (is_linear(record)) size_linear(view, element, meshes, box, sizes);
  if (is_wall(record)) size_wall(view, element, meshes, box, sizes);
  if (record.is_a("IfcSpace")) sizes.upright_area = upright_area(meshes.gross);
  return sizes;
}

Outline make_gross_footprint(const View& view, ElementId element) { return footprint(meshes_of(view, element).gross); }

Outline make_net_footprint(const View& view, ElementId element) {
  const Meshes meshes = meshes_of(view, element, true);
  if (!meshes.has_net) return {};
  return meshes.is_cut ? footprint(meshes.net) : gross_footprint(view, element);
}

std::optional<Pane> make_pane(const View& view, ElementId filler) {
  const std::optional<OrientedBox>& box = sizes_of(view, filler).box;
  if (!box) return std::nullopt;
  if (const std::optional<geometry::Vec3>& sheet = sizes_of(view, filler).sheet)
    return Pane{.centre = box->centre, .normal = geometry::unit(*sheet), .area = glm::length(*sheet)};
  auto sides = box->sides;
  std::ranges::stable_sort(sides, {}, &OrientedBox::Side::size);
  Pane pane{.centre = box->centre, .normal = sides[0].direction, .area = sides[1].size * sides[2].size};

  const std::span<const Link> filled = view.links(Relation::kIsFilledBy).to(filler);
  if (filled.empty()) return pane;
  const ElementId opening = filled[0].from;
  for (const Link& link : view.links(Relation::kHasOpening).to(opening)) {
    if (!is_wall(view[link.from])) continue;
    const Sizes& wall = sizes_of(view, link.from);
    if (!wall.box || wall.bent) continue;
    pane.wall = link.from;
    pane.normal = wall.box->sides[1].direction;
  }
  // Its own shape takes in sills and trims.
  if (view.links(Relation::kIsFilledBy).from(opening).size() == 1) {
    const double area = shadow_area(meshes_of(view, opening).gross, pane.normal);
    if (area > 0) pane.area = area;
  }
  return pane;
}

}  // namespace

const Sizes& sizes_of(const View& view, ElementId element) { return remembered<make_sizes>(view, element); }

const Outline& gross_footprint(const View& view, ElementId element) {
  return remembered<make_gross_footprint>(view, element);
}

const Outline& net_footprint(const View& view, ElementId element) {
  return remembered<make_net_footprint>(view, element);
}

const std::optional<Pane>& pane_of(const View& view, ElementId filler) { return remembered<make_pane>(view, filler); }

bool is_room(const Element& element) { return element.is_a("IfcSpace"); }

bool is_wall(const Element& element) { return element.is_a("IfcWall") || element.is_a("IfcCurtainWall"); }

bool is_filler(const Element& element) { return element.is_a("IfcDoor") || element.is_a("IfcWindow"); }

bool is_linear(const Element& element) {
  return element.is_a("IfcBeam") || element.is_a("IfcMember") || element.is_a("IfcFlowSegment") ||
         element.is_a("IfcReinforcingBar");
}

}  // namespace bimq
