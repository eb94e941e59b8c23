#include "query/spatial/envelope.hpp"

#include <algorithm>

#include "query/shapes/file_order.hpp"
#include "query/shapes/sizes.hpp"
#include "query/spatial/shapes.hpp"

namespace bimq {
namespace {

using geometry::Box;
using geometry::Upright;
using geometry::Vec2;
using geometry::Vec3;

constexpr double kCladding = 0.5;  // May be modelled as a wall of its own.
constexpr double kThickestLining = 0.12;
constexpr int kHorizon = 60;
constexpr int kWidestShaft = 3;
// A wall can run from between two rooms into the open, but its very end does not count.
constexpr double kExposedShare = 0.2;

bool is_indoors(const Room* room) { return room != nullptr && !room->outdoors; }

}  // namespace

bool divides_rooms(const Element& element) {
  return element.is_a("IfcWall") || element.is_a("IfcCurtainWall") || element.is_a("IfcDoor") ||
         element.is_a("IfcWindow");
}

std::vector<Upright> sides_of(const geometry::Mesh& mesh, const Upright& panel, bool may_bend) {
  if (may_bend && panel.depth > kThickestWall) return upright_faces(mesh);
  std::vector<Upright> faces;
  for (const double side : {1.0, -1.0}) {
    Upright& face = faces.emplace_back(panel);
    face.normal *= side;
    face.centre += face.normal * (panel.depth / 2);
  }
  return faces;
}

Envelope::Envelope(const View& view) {
  if (!may_use_shapes(view)) return;
  std::vector<ElementId> barriers;
  std::ranges::copy_if(view.elements(), std::back_inserter(barriers), [&](ElementId element) {
    return is_wall(view[element]) ||
           (divides_rooms(view[element]) && view.links(Relation::kIsFilledBy).to(element).empty());
  });
  faces_ = collect_from_shapes<Upright>(view, barriers, [&](ElementId element, std::vector<Upright>& out) {
    if (is_wall(view[element])) {
      out = upright_faces(shape_of(view, element, false));
    } else if (const std::optional<Upright> panel = as_panel(shape_of(view, element))) {
      // It fills a gap in a curtain wall, or one that was modelled into a wall's shape.
      out.push_back(*panel);
    }
  });
  std::vector<Box> boxes;
  std::ranges::transform(faces_, std::back_inserter(boxes), &Upright::box);
  tree_ = geometry::BoxTree(boxes);
}

bool Envelope::blocks(const Vec3& from, const Vec3& to) const {
  return std::ranges::any_of(tree_.near({glm::min(from, to), glm::max(from, to)}, geometry::kSamePoint),
                             [&](uint32_t at) { return faces_[at].blocks(from, to); });
}

bool Envelope::is_clear(const Rooms& rooms, Vec3 from, const Vec2& direction, int metres) const {
  for (int step = 0; step < metres; ++step) {
    const Vec3 to = from + Vec3(direction, 0);
    if (is_indoors(rooms.at(from)) || blocks(from, to)) return false;
    from = to;
  }
  return true;
}

bool Envelope::faces_open_air(const Rooms& rooms, const Vec3& start, const Vec2& normal, bool has_room_behind) const {
  if (is_clear(rooms, start, normal, kHorizon)) return true;
  if (!is_clear(rooms, start, normal, 1)) return false;
  // In a recess, the way out is to one side.
  const Vec2 along(-normal.y, normal.x);
  bool is_wide = false;
  for (const Vec2& aslant : {0.6 * normal + 0.8 * along, 0.6 * normal - 0.8 * along}) {
    if (is_clear(rooms, start, aslant, kHorizon)) return true;
    is_wide = is_wide || is_clear(rooms, start, aslant, kWidestShaft);
  }
  // A courtyard is wider than a shaft, and has no room above or below it.
  if (!has_room_behind || !is_wide || !is_clear(rooms, start, normal, kWidestShaft)) return false;
  const Vec3 height(0, 0, kHorizon);
  return std::ranges::none_of(rooms.near({start - height, start + height}),
                              [&](const Room* room) { return is_indoors(room) && room->floor.holds(Vec2(start)); });
}

std::optional<bool> Envelope::is_external(const View& view, ElementId element) const {
  if (!may_use_shapes(view)) return std::nullopt;
  const geometry::Mesh mesh = shape_of(view, element, false);
  const std::optional<Upright> panel = as_panel(mesh);
  if (!panel) return std::nullopt;

  const auto& rooms = view.derived<Rooms>();
  const bool hidden = hides_elements(view);
  // A lining on the inside of an outer wall must not look through it.
  const bool is_lining = view[element].is_a("IfcWall") && panel->depth < kThickestLining;
  const double skipped = is_lining ? 0.01 : kCladding;
  double all = 0;
  double exposed = 0;
  for (const Upright& face : sides_of(mesh, *panel, view[element].is_a("IfcWall"))) {
    const std::vector<Vec3> points = face.samples(1, (face.bottom + face.top) / 2);
    const double area = face.width * (face.top - face.bottom) / static_cast<double>(points.size());
    for (const Vec3& point : points) {
      all += area;
      if (is_indoors(rooms.ahead(point, face.normal, kCladding))) continue;
      const bool has_room_behind = is_indoors(rooms.ahead(point, -face.normal, 2 * kThickestWall));
      if (hidden || faces_open_air(rooms, point + Vec3(face.normal * skipped, 0), face.normal, has_room_behind))
        exposed += area;
    }
  }
  const bool external = exposed > kExposedShare * all / 2;
  return external && hidden ? std::nullopt : std::optional(external);
}

}  // namespace bimq
