#include "query/plan/cut.hpp"

#include <algorithm>
#include <ranges>

#include "base/activity.hpp"
#include "base/sorted.hpp"
#include "geometry/measured_box.hpp"
#include "geometry/outline.hpp"
#include "geometry/solid.hpp"
#include "query/fields/column.hpp"
#include "query/plan/swing.hpp"
#include "query/shapes/file_order.hpp"

namespace bimq::plans {
namespace {

using geometry::Box;
using geometry::Mesh;

// Keeps the plane off the round heights at which faces lie.
constexpr double kOffRound = 0.00037;
constexpr double kSillHeight = 0.25;

// Solid by solid, since they may overlap.
std::vector<Mesh> meshes_of(const geometry::Body& body) {
  std::vector<Mesh> meshes;
  for (const geometry::Instance& instance : body.net)
    meshes.emplace_back(instance.solid->mesh).transform(body.frame * instance.placement);
  return meshes;
}

bool is_stair(const Element& element) { return element.is_a("IfcStair") || element.is_a("IfcRamp"); }

std::optional<Layer> layer_of(const View& view, ElementId id) {
  const Element& element = view[id];
  const Element& whole = view[element.parent != kNoElement ? element.parent : id];
  if (is_stair(element) || element.is_a("IfcStairFlight") || element.is_a("IfcRampFlight") ||
      (element.is_a("IfcSlab") && is_stair(whole))) {
    return Layer::kStair;
  }
  if (!is_physical(element)) return std::nullopt;
  if (element.is_a("IfcDoor")) return Layer::kDoor;
  if (element.is_a("IfcWindow") || element.is_a("IfcCurtainWall") || whole.is_a("IfcCurtainWall") ||
      element.is_a("IfcPlate")) {
    return Layer::kGlazing;
  }
  if (element.is_a("IfcWall") || element.is_a("IfcColumn") || whole.is_a("IfcWall")) return Layer::kWall;
  return std::nullopt;
}

// A storey's stated elevation need not be in world coordinates, so the floor is where most things stand.
std::optional<double> floor_under(const View& view, std::span<const ElementId> elements) {
  std::vector<double> feet;
  for (const ElementId element : elements) {
    if (const Box box = box_of(view, element); !box.empty()) feet.push_back(box.low.z);
  }
  if (feet.empty()) return std::nullopt;
  std::ranges::sort(feet);
  return feet[(feet.size() - 1) / 2];
}

// At its own middle if the plane passes it by.
double height_through(const Box& box, double plane) {
  return box.low.z < plane && plane < box.high.z ? plane : box.centre().z + kOffRound;
}

void add_fabric(const geometry::Body& body, Layer layer, double floor, double plane, std::vector<Feature>& out) {
  for (const Mesh& mesh : meshes_of(body)) {
    if (layer == Layer::kStair) {
      for (geometry::Tread& tread : treads(mesh)) out.push_back({layer, std::move(tread.outline), tread.height});
      continue;
    }
    Figure section = level_section(mesh, plane);
    if (layer == Layer::kWall) {
      Figure sill = level_section(mesh, std::min(plane, floor + kSillHeight + kOffRound));
      if (sill.area() > section.area() + 0.01) out.push_back({Layer::kSill, std::move(sill)});
    }
    if (!section.empty()) out.push_back({layer, std::move(section)});
  }
}

void add_outline(const View& view, ElementId element, const Box& box, double plane, std::vector<Feature>& out) {
  const bool upright = view[element].is_a("IfcWall") || view[element].is_a("IfcSpace");
  const bool flat =
      box.high.z - box.low.z < 0.6 && (view[element].is_a("IfcSlab") || view[element].is_a("IfcCovering"));
  const geometry::Body body = view.body(element);
  const size_t before = out.size();
  for (const Mesh& mesh : upright || flat ? meshes_of(body) : std::vector<Mesh>()) {
    Figure section = level_section(mesh, height_through(box, plane));
    if (!section.empty()) out.push_back({Layer::kMatch, std::move(section)});
  }
  if (out.size() == before) out.push_back({Layer::kMatch, shadow_hull(world_mesh(body))});
}

// A whole with no shape of its own is shown by its parts. Without recursion: parts can nest as deep as the model is
// long.
void add_match(const View& view, ElementId match, double plane, std::vector<Feature>& out) {
  for (std::vector<ElementId> left = {match}; !left.empty();) {
    Activity::checkpoint();
    const ElementId element = left.back();
    left.pop_back();
    if (const Box box = box_of(view, element); !box.empty()) {
      add_outline(view, element, box, plane, out);
    } else if (view[element].is_a("IfcElement")) {
      for (const Link& part : std::views::reverse(view.links(Relation::kAggregates).from(element))) {
        if (view[part.to].parent == element) left.push_back(part.to);
      }
    }
  }
}

// Other storeys count too: a wall may rise through several, and a stair arrives from below.
std::vector<ElementId> in_sight(const View& view, std::span<const ElementId> fabric, const Box& extent, double floor,
                                double plane) {
  std::vector<ElementId> seen;
  for (const ElementId element : fabric) {
    const Box box = box_of(view, element);
    const bool stair = layer_of(view, element) == Layer::kStair;
    const double lowest = stair ? floor - 0.3 : std::min(plane, floor + kSillHeight);
    if (!box.meets(extent, 0.5) || box.low.z > plane || box.high.z < lowest) continue;
    seen.push_back(element);
    if (const ElementId whole = view[element].parent; stair && whole != kNoElement && is_stair(view[whole])) {
      for (const Link& part : view.links(Relation::kAggregates).from(whole)) {
        if (layer_of(view, part.to) == Layer::kStair) seen.push_back(part.to);
      }
    }
  }
  sort_unique(seen);
  return seen;
}

void add_swings(const View& view, std::vector<ElementId> doors, double plane, std::vector<Feature>& out) {
  if (view.withholds("OperationType", false)) return;
  std::erase_if(doors, [&](ElementId element) { return !view[element].is_a("IfcDoor"); });
  const Column operations(Field(view, "OperationType"), doors);
  std::vector<Figure> swings(doors.size());
  for_each_position(view, doors, [&](size_t at) {
    swings[at] = door_swing(view.body(doors[at]), plane, operations[at].found.value.text());
  });
  for (Figure& swing : swings) {
    if (!swing.empty()) out.push_back({Layer::kSwing, std::move(swing)});
  }
}

}  // namespace

Box box_of(const View& view, ElementId element) { return measured_box(view.measures(element)); }

Cut cut_storey(const View& view, const CutRequest& request) {
  std::vector<ElementId> fabric = view.of_class("IfcElement");
  std::erase_if(fabric, [&](ElementId element) { return !layer_of(view, element); });
  std::vector<ElementId> own(request.rooms.begin(), request.rooms.end());
  std::ranges::copy_if(fabric, std::back_inserter(own),
                       [&](ElementId id) { return std::ranges::binary_search(request.storeys, view[id].storey); });
  for (const auto elements : {std::span<const ElementId>(fabric), request.rooms, request.matches})
    view.load_measures(elements);

  Cut cut{.floor = floor_under(view, request.rooms), .rooms = std::vector<Figure>(request.rooms.size())};
  if (!cut.floor) cut.floor = floor_under(view, own);
  if (!cut.floor) cut.floor = floor_under(view, request.matches);
  const double floor = cut.floor.value_or(0);
  const double plane = floor + request.height + kOffRound;
  Box extent;
  for (const ElementId element : own) {
    extent.add(box_of(view, element));
    if (view.measures(element).quality.status == geometry::Status::kUnsupported) ++cut.unbuilt;
  }

  const std::vector<ElementId> seen = in_sight(view, fabric, extent, floor, plane);
  cut.features = collect_from_shapes<Feature>(view, seen, [&](ElementId element, std::vector<Feature>& out) {
    add_fabric(view.body(element), layer_of(view, element).value_or(Layer::kWall), floor, plane, out);
  });
  add_swings(view, seen, plane, cut.features);
  for (const ElementId match : request.matches) {
    const size_t before = cut.features.size();
    add_match(view, match, plane, cut.features);
    if (cut.features.size() == before) ++cut.matches_without_shape;
  }
  std::ranges::stable_sort(cut.features, {}, [](const Feature& one) { return std::pair(one.layer, one.height); });
  for_each_position(view, request.rooms, [&](size_t at) {
    // Near its own floor, where a sloping ceiling takes nothing away.
    if (const Box box = box_of(view, request.rooms[at]); !box.empty()) {
      const double height = std::min(box.low.z + kSillHeight + kOffRound, box.centre().z);
      const Mesh mesh = world_mesh(view.body(request.rooms[at]));
      cut.rooms[at] = level_section(mesh, height);
      // Its sides have gaps, or it is only a floor.
      if (cut.rooms[at].rings.empty()) cut.rooms[at] = {.rings = footprint(mesh).rings};
    }
  });
  return cut;
}

}  // namespace bimq::plans
