#include "query/spatial/rooms.hpp"

#include <algorithm>

#include "query/shapes/file_order.hpp"
#include "query/spatial/shapes.hpp"

namespace bimq {

using geometry::Box;
using geometry::Vec2;
using geometry::Vec3;

Rooms::Rooms(const View& view) {
  if (!may_use_shapes(view)) return;
  std::vector<ElementId> spaces;
  for (const ElementId space : view.of_class("IfcSpace"))
    (view[space].predefined_type == "GFA" ? gross_areas_ : spaces).push_back(space);
  rooms_ = collect_from_shapes<Room>(view, spaces, [&](ElementId space, std::vector<Room>& out) {
    const geometry::Mesh mesh = shape_of(view, space);
    Room room{.element = space,
              .box = mesh.box(),
              .floor = geometry::Walkable(mesh),
              .sides = upright_faces(mesh),
              .outdoors = view[space].predefined_type == "EXTERNAL"};
    if (!room.floor.empty()) out.push_back(std::move(room));
  });
  index();
  for (const Room& room : rooms_) {
    if (covers_others(room)) gross_areas_.push_back(room.element);
  }
  std::ranges::sort(gross_areas_);
  std::erase_if(rooms_, [&](const Room& room) { return is_gross_area(room.element); });
  index();
}

void Rooms::index() {
  std::vector<Box> boxes;
  boxes.reserve(rooms_.size());
  for (const Room& room : rooms_) boxes.push_back(room.box);
  tree_ = geometry::BoxTree(boxes);
}

// A hall with a booth or two in it is still a room.
bool Rooms::covers_others(const Room& room) const {
  size_t count = 0;
  double covered = 0;
  for (const Room* other : near(room.box)) {
    const double waist = waist_of(other->level(), other->box.high.z);
    if (other->floor.area() > 0.99 * room.floor.area() || waist < room.level() || waist > room.box.high.z ||
        std::abs(other->level() - room.level()) > 1 || !room.floor.holds(other->floor.centre())) {
      continue;
    }
    ++count;
    covered += other->floor.area();
  }
  return count >= 2 && covered > room.floor.area() / 2;
}

bool Rooms::is_gross_area(ElementId space) const { return std::ranges::binary_search(gross_areas_, space); }

const Room* Rooms::find(ElementId space) const {
  const auto found = std::ranges::lower_bound(rooms_, space, {}, &Room::element);
  return found != rooms_.end() && found->element == space ? &*found : nullptr;
}

std::vector<const Room*> Rooms::near(const Box& box, double margin) const {
  std::vector<const Room*> found;
  for (const uint32_t at : tree_.near(box, margin)) found.push_back(&rooms_[at]);
  return found;
}

const Room* Rooms::at(const Vec3& point, const Room* except) const {
  const Room* best = nullptr;
  for (const uint32_t at : tree_.near({point, point})) {
    const Room& room = rooms_[at];
    if (&room == except || (best != nullptr && best->floor.area() <= room.floor.area())) continue;
    if (room.floor.holds(Vec2(point))) best = &room;
  }
  return best;
}

const Room* Rooms::ahead(const Vec3& from, const Vec2& direction, double reach, const Room* except) const {
  constexpr int kSteps = 8;
  for (int step = 0; step <= kSteps; ++step) {
    if (const Room* room = at(from + Vec3(direction * (0.02 + (reach * step / kSteps)), 0), except)) return room;
  }
  return nullptr;
}

std::vector<const Room*> Rooms::beside(const geometry::Upright& door) const {
  const Vec3 middle(door.centre, waist_of(door.bottom, door.top));
  const double reach = (door.depth / 2) + kThickestWall;
  const Room* front = ahead(middle, door.normal, reach);
  const Room* back = ahead(middle, -door.normal, reach, front);
  // A room that reaches into the doorway is met first on both sides.
  if (front != nullptr && back == nullptr) back = ahead(middle, door.normal, reach, front);
  std::vector<const Room*> found = {front, back};
  std::erase(found, nullptr);
  return found;
}

}  // namespace bimq
