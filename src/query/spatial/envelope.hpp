#pragma once

#include <optional>
#include <vector>

#include "query/spatial/rooms.hpp"

namespace bimq {

// The faces of all walls, which with the rooms tell inside from outside. For View::derived.
class Envelope {
 public:
  explicit Envelope(const View& view);

  // Whether a wall, with its openings filled, stands in a level line.
  [[nodiscard]] bool blocks(const geometry::Vec3& from, const geometry::Vec3& to) const;
  // Of a wall, door or window. Nothing if it has no shape, or if what the policy hides could change the answer.
  [[nodiscard]] std::optional<bool> is_external(const View& view, ElementId element) const;

 private:
  [[nodiscard]] bool is_clear(const Rooms& rooms, geometry::Vec3 from, const geometry::Vec2& direction,
                              int metres) const;
  [[nodiscard]] bool faces_open_air(const Rooms& rooms, const geometry::Vec3& start, const geometry::Vec2& normal,
                                    bool has_room_behind) const;

  std::vector<geometry::Upright> faces_;
  geometry::BoxTree tree_;
};

// A wall, curtain wall, door or window: something with two sides.
bool divides_rooms(const Element& element);

// The front and back of a straight one, without its ends; every upright face of one that bends.
std::vector<geometry::Upright> sides_of(const geometry::Mesh& mesh, const geometry::Upright& panel, bool may_bend);

}  // namespace bimq
