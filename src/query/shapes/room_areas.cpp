#include "query/shapes/room_areas.hpp"

#include <algorithm>

#include "base/sorted.hpp"
#include "geometry/measured_box.hpp"
#include "query/shapes/memo.hpp"
#include "query/shapes/sizes.hpp"
#include "query/shapes/wholes.hpp"

namespace bimq {
namespace {

// From a window's middle to the room, through the thickest usual wall.
constexpr double kReach = 0.6;

struct Fillers {
  explicit Fillers(const View& view) {
    std::ranges::copy_if(view.elements(), std::back_inserter(all), [&](ElementId id) { return is_filler(view[id]); });
    load_shapes(view, all);
    std::vector<geometry::Box> boxes(all.size());
    for (size_t at = 0; at < all.size(); ++at) {
      const geometry::Box box = measured_box(whole_measures(view, all[at]));
      if (!box.empty()) boxes[at].add(box.centre());
    }
    centres = geometry::BoxTree(boxes);
  }

  std::vector<ElementId> all;
  geometry::BoxTree centres;
};

std::vector<ElementId> bounding_fillers(const View& view, ElementId room) {
  std::vector<ElementId> fillers;
  for (const Link& boundary : view.links(Relation::kIsBoundedBy).from(room)) {
    if (is_filler(view[boundary.to])) fillers.push_back(boundary.to);
    for (const Link& filled : view.links(Relation::kIsFilledBy).from(boundary.to)) {
      if (is_filler(view[filled.to])) fillers.push_back(filled.to);
    }
  }
  std::ranges::sort(fillers);
  drop_repeats(fillers);
  return fillers;
}

bool bounds_any_room(const View& view, ElementId filler) {
  const auto bounds = [&](ElementId element) { return !view.links(Relation::kIsBoundedBy).to(element).empty(); };
  return bounds(filler) || std::ranges::any_of(view.links(Relation::kIsFilledBy).to(filler),
                                               [&](const Link& opening) { return bounds(opening.from); });
}

bool opens_into(const Pane& pane, const geometry::Outline& floor, const geometry::Box& room) {
  return std::ranges::any_of(std::array{0.25, -0.25, 0.5, -0.5, 1.0, -1.0}, [&](double share) {
    const geometry::Vec3 probe = pane.centre + (pane.normal * share * kReach);
    return probe.z > room.low.z && probe.z < room.high.z && floor.contains(geometry::Vec2(probe));
  });
}

std::vector<ElementId> nearby_fillers(const View& view, ElementId room, const geometry::Box& box) {
  const auto& known = view.derived<Fillers>();
  std::vector<ElementId> fillers;
  for (const uint32_t at : known.centres.near(box, kReach)) {
    const std::optional<Pane>& pane = pane_of(view, known.all[at]);
    if (pane && opens_into(*pane, gross_footprint(view, room), box)) fillers.push_back(known.all[at]);
  }
  return fillers;
}

RoomAreas make_room_areas(const View& view, ElementId room) {
  const geometry::Box box = measured_box(view.measures(room));
  if (box.empty()) return {};
  std::vector<ElementId> fillers = bounding_fillers(view, room);
  // Exporters give boundaries for only some doors and windows.
  const size_t stated = fillers.size();
  std::ranges::copy_if(nearby_fillers(view, room, box), std::back_inserter(fillers),
                       [&](ElementId filler) { return stated == 0 || !bounds_any_room(view, filler); });
  RoomAreas areas{.wall_area = sizes_of(view, room).upright_area,
                  .window_area = 0,
                  .by_nearness = stated == 0 || fillers.size() > stated};
  for (const ElementId filler : fillers) {
    const std::optional<Pane>& pane = pane_of(view, filler);
    const bool is_window = view[filler].is_a("IfcWindow");
    if (!pane) {
      areas.wall_area.reset();
      if (is_window) areas.window_area.reset();
      continue;
    }
    if (is_window && areas.window_area) *areas.window_area += pane->area;
    const bool in_wall = std::abs(pane->normal.z) < 0.1;
    if (in_wall && areas.wall_area) areas.wall_area = std::max(0.0, *areas.wall_area - pane->area);
  }
  return areas;
}

}  // namespace

const RoomAreas& room_areas(const View& view, ElementId room) { return remembered<make_room_areas>(view, room); }

}  // namespace bimq
