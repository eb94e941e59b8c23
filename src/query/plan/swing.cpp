#include "query/plan/swing.hpp"

#include "geometry/solid.hpp"

namespace bimq::plans {

// IFC has a door's width along its x axis, and opens it towards +y. Left and right are as seen facing that way.
Figure door_swing(const geometry::Body& door, double plane, std::string_view operation) {
  const bool pair = operation == "DOUBLE_DOOR_SINGLE_SWING" || operation == "DOUBLE_DOOR_DOUBLE_SWING";
  const bool left = pair || operation == "SINGLE_SWING_LEFT" || operation == "DOUBLE_SWING_LEFT";
  const bool right = pair || operation == "SINGLE_SWING_RIGHT" || operation == "DOUBLE_SWING_RIGHT";
  if (!left && !right) return {};
  geometry::Mesh mesh = world_mesh(door);
  mesh.transform(door.frame.inverse());
  const geometry::Box box = level_section(mesh, plane - door.frame.origin.z).box();
  if (box.empty() || box.high.x - box.low.x < box.high.y - box.low.y) return {};

  constexpr int kSteps = 12;
  const double leaf = (box.high.x - box.low.x) / (pair ? 2 : 1);
  Figure swing;
  const auto add_leaf = [&](double hinge_x, double towards) {
    const geometry::Vec3 hinge(hinge_x, box.centre().y, 0);
    Polyline& line = swing.strands.emplace_back(1, Vec2(door.frame(hinge)));
    for (int step = 0; step <= kSteps; ++step) {
      const double angle = geometry::kPi / 2 * step / kSteps;
      line.emplace_back(door.frame(hinge + leaf * geometry::Vec3(towards * std::sin(angle), std::cos(angle), 0)));
    }
  };
  if (left) add_leaf(box.low.x, 1);
  if (right) add_leaf(box.high.x, -1);
  return swing;
}

}  // namespace bimq::plans
