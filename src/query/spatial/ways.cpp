#include "query/spatial/ways.hpp"

#include <algorithm>

#include "base/sorted.hpp"
#include "query/selection.hpp"
#include "query/shapes/sizes.hpp"
#include "query/spatial/doorways.hpp"
#include "query/spatial/envelope.hpp"
#include "query/spatial/passages.hpp"
#include "query/spatial/shapes.hpp"

namespace bimq {
namespace {

using geometry::Vec3;
using Out = std::vector<Neighbour>;

Out stated_rooms(const View& view, ElementId element) {
  Out found;
  for (ElementId inner = element; view[element].space != kNoElement && view[inner].parent != kNoElement;) {
    if (view[inner].parent != view[element].space) {
      inner = view[inner].parent;
      continue;
    }
    const std::span<const Link> links = view.links(Relation::kContains).to(inner);
    return {{.element = view[element].space, .via = links.empty() ? view[inner].place() : links[0].place}};
  }
  for (const Link& link : view.links(Relation::kIsBoundedBy).to(element)) {
    if (view[link.from].is_a("IfcSpace")) found.push_back({link.from, link.place, link.side});
  }
  return found;
}

std::vector<const Room*> rooms_by_shape(const View& view, const Rooms& rooms, ElementId element) {
  std::vector<const Room*> found;
  if (view[element].is_a("IfcDoor") || view[element].is_a("IfcWindow")) {
    const auto panel = as_panel(shape_of(view, element));
    return panel ? rooms.beside(*panel) : found;
  }
  if (divides_rooms(view[element])) {
    const geometry::Mesh mesh = shape_of(view, element, false);
    const auto panel = as_panel(mesh);
    if (!panel) return found;
    for (const geometry::Upright& face : sides_of(mesh, *panel, true)) {
      for (const Vec3& point : face.samples(0.5, waist_of(face.bottom, face.top))) {
        if (const Room* room = rooms.ahead(point, face.normal, 0.08)) found.push_back(room);
      }
    }
    return found;
  }
  const geometry::Box box = box_of(view, element);
  if (box.empty() || view[element].is_a("IfcSlab") || view[element].is_a("IfcRoof")) return found;
  // What is let into a wall, floor or ceiling has its centre just outside the room.
  for (const double reach : {0.0, 0.05, 0.15}) {
    for (const Vec3& way : {Vec3(0, 0, -1), {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}) {
      if (const Room* room = rooms.at(box.centre() + reach * way)) return {room};
    }
  }
  return found;
}

struct Contents {
  explicit Contents(const View& view) {
    const std::vector<ElementId> elements = view.of_class("IfcElement");
    for (const ElementId element : elements) {
      for (const Neighbour& room : rooms_of(view, element))
        all.push_back({room.element, {element, room.via, room.side}});
    }
    std::ranges::stable_sort(all, {}, &Entry::room);
  }

  struct Entry {
    ElementId room;
    Neighbour inside;
  };
  std::vector<Entry> all;
};

// An energy model's surface has one room on each side, unlike a wall, which may run past many.
void append_across_surfaces(const View& view, ElementId room, Out& out) {
  const Links& boundaries = view.links(Relation::kIsBoundedBy);
  for (const Link& own : boundaries.from(room)) {
    const std::span<const Link> sides = boundaries.to(own.to);
    if (sides.size() != 2 || !(view[own.to].is_a("IfcWall") || view[own.to].is_a("IfcVirtualElement"))) continue;
    const std::optional<Vec3>& sheet = sizes_of(view, own.to).sheet;
    const Link& other = sides[sides[0].from == room ? 1 : 0];
    if (sheet && std::abs(geometry::unit(*sheet).z) < 0.5) out.push_back({other.from, other.place, other.side});
  }
}

void require_rooms(const View& view) {
  require_shapes(view);
  view.require_field("Derived.Space", false);
}

}  // namespace

Out rooms_of(const View& view, ElementId element) {
  Out found = stated_rooms(view, element);
  if (found.empty() && is_physical(view[element])) {
    const auto& rooms = view.derived<Rooms>();
    if (rooms.all().empty()) return found;
    for (const Room* room : rooms_by_shape(view, rooms, element)) found.push_back({.element = room->element});
  }
  std::ranges::stable_sort(found, {}, &Neighbour::element);
  drop_repeats(found, &Neighbour::element);
  return found;
}

void append_rooms(const View& view, ElementId element, Out& out) {
  require_rooms(view);
  std::ranges::copy(rooms_of(view, element), std::back_inserter(out));
}

void append_room_contents(const View& view, ElementId room, Out& out) {
  require_rooms(view);
  if (!view[room].is_a("IfcSpace")) return;
  for (const auto& entry : std::ranges::equal_range(view.derived<Contents>().all, room, {}, &Contents::Entry::room)) {
    out.push_back(entry.inside);
  }
}

void append_adjacent(const View& view, ElementId room, Out& out) {
  require_shapes(view);
  append_across_surfaces(view, room, out);
  const auto& rooms = view.derived<Rooms>();
  const Room* own = rooms.find(room);
  if (own == nullptr) return;
  for (const Contact& contact : contacts_of(rooms, *own)) out.push_back({.element = contact.other->element});
  // Seen from the other side too, so that the relation is mutual.
  for (const Room* other : rooms.near(own->box, kThickestWall + 0.1)) {
    if (other == own || std::ranges::count(out, other->element, &Neighbour::element) > 0) continue;
    if (std::ranges::count(contacts_of(rooms, *other), own, &Contact::other) > 0)
      out.push_back({.element = other->element});
  }
}

void append_through_door(const View& view, ElementId room, Out& out) {
  require_shapes(view);
  for (const Doorway* door : view.derived<Doorways>().of_room(room)) {
    if (!view[door->element].is_a("IfcDoor")) continue;
    for (const ElementId other : door->rooms) out.push_back({.element = other, .door = door->element});
  }
}

void append_outside_doors(const View& view, ElementId room, Out& out) {
  require_shapes(view);
  view.require_field("Derived.IsExternal", false);
  for (const Doorway* door : view.derived<Doorways>().of_room(room)) {
    if (door->leads_outside) out.push_back({.element = door->element});
  }
}

}  // namespace bimq
