#include "query/spatial/doorways.hpp"

#include <algorithm>

#include "base/sorted.hpp"
#include "query/fields/derived.hpp"
#include "query/shapes/file_order.hpp"
#include "query/spatial/envelope.hpp"
#include "query/spatial/shapes.hpp"

namespace bimq {
namespace {

using geometry::Upright;

constexpr double kHeadroom = 1.8;
constexpr double kNarrowestGap = 0.5;

// Some exporters bound a room by a door's opening.
std::vector<ElementId> rooms_stated_for(const View& view, ElementId door) {
  std::vector<ElementId> rooms;
  const auto add = [&](ElementId element) {
    for (const Link& link : view.links(Relation::kIsBoundedBy).to(element)) {
      if (view[link.from].is_a("IfcSpace")) rooms.push_back(link.from);
    }
  };
  add(door);
  for (const Link& link : view.links(Relation::kIsFilledBy).to(door)) add(link.from);
  sort_unique(rooms);
  return rooms;
}

bool is_empty_opening(const View& view, ElementId element) {
  const auto in_wall = [&](const Link& link) { return view[link.from].is_a("IfcWall"); };
  return view[element].is_a("IfcOpeningElement") && view.links(Relation::kIsFilledBy).from(element).empty() &&
         view[element].predefined_type != "RECESS" &&
         std::ranges::any_of(view.links(Relation::kHasOpening).to(element), in_wall);
}

// An opening may be deeper than it is wide, so its wall says which way it faces.
std::optional<Upright> opening_panel(const View& view, ElementId opening) {
  std::optional<Upright> panel = as_panel(shape_of(view, opening));
  if (!panel || panel->top - panel->bottom < kHeadroom) return std::nullopt;
  const auto wall = as_panel(shape_of(view, view.links(Relation::kHasOpening).to(opening)[0].from, false));
  if (wall && std::abs(glm::dot(wall->normal, panel->normal)) < 0.5) {
    panel->normal = panel->along();
    std::swap(panel->width, panel->depth);
  }
  return panel->width >= kNarrowestGap ? panel : std::nullopt;
}

// A door that is only a passage has no shape but its opening's.
std::optional<Upright> door_panel(const View& view, ElementId door) {
  if (const std::optional<Upright> own = as_panel(shape_of(view, door))) return own;
  const std::span<const Link> fills = view.links(Relation::kIsFilledBy).to(door);
  if (fills.empty() || view.links(Relation::kHasOpening).to(fills[0].from).empty()) return std::nullopt;
  return opening_panel(view, fills[0].from);
}

// Exporters flag doors in curtain walls as internal, so open air counts whatever the file says.
bool opens_outwards(const View& view, ElementId door) {
  if (view.withholds("Derived.IsExternal", false)) return false;
  std::vector<Found> stated;
  stated_is_external(view, door, stated);
  if (!stated.empty() && stated[0].value.boolean() == true) return true;
  return view.derived<Envelope>().is_external(view, door).value_or(false);
}

// Nothing for an empty opening that joins no two rooms.
std::optional<Doorway> doorway_at(const View& view, const Rooms& rooms, ElementId element) {
  const bool is_door = view[element].is_a("IfcDoor");
  Doorway door{.element = element, .panel = is_door ? door_panel(view, element) : opening_panel(view, element)};
  const Upright panel = door.panel.value_or(Upright());
  for (const Room* room : door.panel ? rooms.beside(panel) : std::vector<const Room*>()) {
    if (is_door || panel.bottom - room->level() <= kHighestStep) door.rooms.push_back(room->element);
  }
  if (!is_door && door.rooms.size() < 2) return std::nullopt;
  // Shapes come first, as exporters often bound a third room by a door.
  if (std::vector stated = rooms_stated_for(view, element); stated.size() > door.rooms.size() && stated.size() <= 2) {
    door.rooms = std::move(stated);
  }
  return door;
}

}  // namespace

Doorways::Doorways(const View& view) {
  if (!may_use_shapes(view)) return;
  const auto& rooms = view.derived<Rooms>();
  std::vector<ElementId> candidates;
  std::ranges::copy_if(view.elements(), std::back_inserter(candidates), [&](ElementId element) {
    return view[element].is_a("IfcDoor") || (!hides_elements(view) && is_empty_opening(view, element));
  });
  all_ = collect_from_shapes<Doorway>(view, candidates, [&](ElementId element, std::vector<Doorway>& out) {
    if (std::optional<Doorway> door = doorway_at(view, rooms, element)) out.push_back(std::move(*door));
  });
  const auto is_indoor_room = [&](ElementId room) { return view[room].predefined_type != "EXTERNAL"; };
  for (size_t at = 0; at < all_.size(); ++at) {
    Doorway& door = all_[at];
    for (const ElementId room : door.rooms) by_room_.emplace_back(room, at);
    door.leads_outside = view[door.element].is_a("IfcDoor") && std::ranges::count_if(door.rooms, is_indoor_room) == 1 &&
                         opens_outwards(view, door.element);
  }
  std::ranges::sort(by_room_);
}

std::vector<const Doorway*> Doorways::of_room(ElementId room) const {
  std::vector<const Doorway*> found;
  for (const auto& entry : std::ranges::equal_range(by_room_, room, {}, &std::pair<ElementId, size_t>::first)) {
    found.push_back(&all_[entry.second]);
  }
  return found;
}

}  // namespace bimq
