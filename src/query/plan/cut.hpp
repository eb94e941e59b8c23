#pragma once

#include <span>
#include <vector>

#include "policy/view.hpp"
#include "query/plan/sheet.hpp"

namespace bimq::plans {

// In the order in which they are drawn.
enum class Layer : uint8_t { kStair, kSill, kSwing, kGlazing, kDoor, kWall, kMatch };

struct Feature {
  Layer layer = Layer::kWall;
  Figure outline;
  double height = 0;  // Within a layer the higher covers the lower.
};

// A storey seen from a level plane, in world coordinates.
struct Cut {
  std::optional<double> floor;  // None if nothing on the storey has a shape.
  std::vector<Feature> features;
  std::vector<Figure> rooms;  // One for each that was asked for; empty where it has no shape.
  size_t unbuilt = 0;         // Elements whose shape could not be built in full.
  size_t matches_without_shape = 0;
};

struct CutRequest {
  std::span<const ElementId> storeys;  // Each list is sorted.
  std::span<const ElementId> rooms;
  std::span<const ElementId> matches;
  double height = 0;  // Above the floor.
};

// Empty if it has no shape.
geometry::Box box_of(const View& view, ElementId element);

Cut cut_storey(const View& view, const CutRequest& request);

}  // namespace bimq::plans
