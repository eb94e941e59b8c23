#include "query/spatial/passages.hpp"

#include <algorithm>

#include "base/activity.hpp"
#include "query/spatial/doorways.hpp"
#include "query/spatial/envelope.hpp"
#include "query/spatial/shapes.hpp"

namespace bimq {
namespace {

using geometry::Upright;
using geometry::Vec2;
using geometry::Vec3;

constexpr double kStairReach = 1.5;
// An outside door that is higher above the entrance level leads to a balcony or roof.
constexpr double kHighestExit = 1.5;

// Where a walk meets a room: on its floor, unless the room is so tall that this is a landing in it.
Vec3 step_into(const Room& room, const Vec3& point) {
  return {room.floor.closest_to(Vec2(point)), point.z - room.level() <= kHighestStep ? room.level() : point.z};
}

void add_doorways(const View& view, const Rooms& rooms, std::vector<Passage>& out) {
  std::vector<Passage> exits;
  std::pair<double, double> entrance = {geometry::kInfinity, 0};  // How far its storey is from zero, and its height.
  for (const Doorway& door : view.derived<Doorways>().all()) {
    if (!door.panel || door.rooms.empty()) continue;
    const Room* from = rooms.find(door.rooms.front());
    const Room* to = rooms.find(door.rooms.back());
    if (from == nullptr || to == nullptr) continue;
    const Vec3 sill(door.panel->centre, door.panel->bottom);
    if (door.leads_outside) {
      if (from->outdoors) std::swap(from, to);
      const Vec3 inside = step_into(*from, sill);
      exits.push_back({door.element, from, nullptr, {inside, Vec3(door.panel->centre, inside.z)}});
      const ElementId storey = view[from->element].storey;
      const double elevation = storey != kNoElement ? view.elevation(storey).value_or(inside.z) : inside.z;
      entrance = std::min(entrance, std::pair(std::abs(elevation), inside.z));
    }
    if (from != to) out.push_back({door.element, from, to, {step_into(*from, sill), step_into(*to, sill)}});
  }
  std::ranges::copy_if(exits, std::back_inserter(out),
                       [&](const Passage& exit) { return exit.points[0].z <= entrance.second + kHighestExit; });
}

void add_open_boundaries(const View& view, const Rooms& rooms, std::vector<Passage>& out) {
  for (const Room& room : rooms.all()) {
    Activity::checkpoint();
    for (const auto& [other, point, normal] : contacts_of(rooms, room)) {
      if (other < &room || std::abs(other->level() - room.level()) > kHighestStep) continue;
      const Vec3 here(Vec2(point), room.level());
      const Vec3 there(other->floor.closest_to(Vec2(point)), other->level());
      // Rooms that are drawn to a wall's centre line touch as well.
      const Vec3 wall(normal * (kThickestWall / 2), 0);
      if (glm::distance(Vec2(here), Vec2(there)) > 0.03 || view.derived<Envelope>().blocks(point - wall, point + wall))
        continue;
      out.push_back({kNoElement, &room, other, {here, there}});
    }
  }
}

// The nearest room on the level of a stair's end, else the one that the end is in.
const Room* room_at_end(const Rooms& rooms, const Vec3& tread) {
  const Room* best = nullptr;
  double least = kStairReach;
  for (const Room* room : rooms.near({tread, tread}, kStairReach)) {
    const double gap = glm::distance(room->floor.closest_to(Vec2(tread)), Vec2(tread));
    if (std::abs(room->level() - tread.z) <= kHighestStep && gap < least) std::tie(best, least) = std::pair(room, gap);
  }
  return best != nullptr ? best : rooms.at(tread + Vec3(0, 0, 0.1));
}

void add_stairs(const View& view, const Rooms& rooms, std::vector<Passage>& out) {
  for (const ElementId element : view.elements()) {
    const ElementId parent = view[element].parent;
    const bool is_part = parent != kNoElement && view[parent].is_a("IfcStair");
    if (is_part || !(view[element].is_a("IfcStair") || view[element].is_a("IfcStairFlight"))) continue;
    std::vector<Vec3> points = tread_centres(shape_of(view, element));
    if (points.size() < 2) continue;
    const Room* foot = room_at_end(rooms, points.front());
    const Room* head = room_at_end(rooms, points.back());
    if (foot == nullptr || head == nullptr) continue;
    points.insert(points.begin(), step_into(*foot, points.front()));
    points.push_back(step_into(*head, points.back()));
    out.push_back({element, foot, head, std::move(points)});
  }
}

}  // namespace

std::vector<Contact> contacts_of(const Rooms& rooms, const Room& room) {
  std::vector<Contact> found;
  const double waist = waist_of(room.level(), room.box.high.z);
  for (const Upright& side : room.sides) {
    if (waist < side.bottom || waist > side.top) continue;
    for (const Vec3& point : side.samples(0.5, waist)) {
      if (const Room* other = rooms.ahead(point, side.normal, kThickestWall, &room))
        found.push_back({other, point, side.normal});
    }
  }
  return found;
}

std::vector<Passage> find_passages(const View& view) {
  const auto& rooms = view.derived<Rooms>();
  std::vector<Passage> passages;
  if (rooms.all().empty()) return passages;
  add_doorways(view, rooms, passages);
  if (!hides_elements(view)) add_open_boundaries(view, rooms, passages);
  add_stairs(view, rooms, passages);
  return passages;
}

}  // namespace bimq
