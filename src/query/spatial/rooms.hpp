#pragma once

#include <vector>

#include "geometry/box_tree.hpp"
#include "geometry/uprights.hpp"
#include "geometry/walkable.hpp"
#include "policy/view.hpp"

namespace bimq {

// The thickest wall that is looked through for the room behind it.
inline constexpr double kThickestWall = 0.7;

struct Room {
  ElementId element = kNoElement;
  geometry::Box box;
  geometry::Walkable floor;
  std::vector<geometry::Upright> sides;
  bool outdoors = false;

  [[nodiscard]] double level() const { return box.low.z; }
};

// The spaces that have a shape, other than gross areas. For View::derived.
class Rooms {
 public:
  explicit Rooms(const View& view);

  // By id.
  [[nodiscard]] std::span<const Room> all() const { return rooms_; }
  // Each is null if there is none.
  [[nodiscard]] const Room* find(ElementId space) const;
  // The smallest, where several hold the point.
  [[nodiscard]] const Room* at(const geometry::Vec3& point, const Room* except = nullptr) const;
  [[nodiscard]] const Room* ahead(const geometry::Vec3& from, const geometry::Vec2& direction, double reach,
                                  const Room* except = nullptr) const;
  [[nodiscard]] std::vector<const Room*> near(const geometry::Box& box, double margin = 0) const;
  // The rooms on the two sides of a door, each once.
  [[nodiscard]] std::vector<const Room*> beside(const geometry::Upright& door) const;

  // A space that lies on top of rooms, to measure a storey or a flat.
  [[nodiscard]] bool is_gross_area(ElementId space) const;

 private:
  void index();
  [[nodiscard]] bool covers_others(const Room& room) const;

  std::vector<Room> rooms_;
  std::vector<ElementId> gross_areas_;
  geometry::BoxTree tree_;
};

// The height at which to look past something: above skirtings and steps, and below ceilings.
inline double waist_of(double bottom, double top) { return bottom + std::min(1.0, (top - bottom) / 2); }

}  // namespace bimq
