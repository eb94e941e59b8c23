#pragma once

#include <optional>
#include <vector>

#include "geometry/mesh.hpp"

// What the upright and the level faces of a shape say about the way past it, through it or up it.
namespace bimq::geometry {

// An upright rectangle.
struct Upright {
  Vec2 centre{0};
  Vec2 normal{0};
  double width = 0;
  double depth = 0;  // Along the normal, where it stands for a whole shape.
  double bottom = 0;
  double top = 0;

  [[nodiscard]] Vec2 along() const { return {-normal.y, normal.x}; }
  [[nodiscard]] Box box() const;
  // Whether a level line goes through it.
  [[nodiscard]] bool blocks(const Vec3& from, const Vec3& to) const;
  // Evenly spread along it, at most `spacing` apart unless it is very long.
  [[nodiscard]] std::vector<Vec3> samples(double spacing, double z) const;
};

// The bounds of each upright face, looking outwards.
std::vector<Upright> upright_faces(const Mesh& mesh);

// The bounds of a door or wall, in the direction in which most of it faces.
std::optional<Upright> as_panel(const Mesh& mesh);

// The middles of a stair's treads and landings, lowest first.
std::vector<Vec3> tread_centres(const Mesh& stair);

}  // namespace bimq::geometry
