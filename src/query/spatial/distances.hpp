#pragma once

#include <optional>
#include <vector>

#include "geometry/box_tree.hpp"
#include "policy/view.hpp"

namespace bimq {

// Finds which of some elements is nearest to another, by the closest points of their shapes.
class Distances {
 public:
  struct Gap {
    ElementId element = kNoElement;
    double metres = geometry::kInfinity;
  };

  Distances(const View& view, std::vector<ElementId> targets);

  // Never the element itself, its whole or its part; the first by id of equals. Nothing where shapes are lacking.
  [[nodiscard]] std::optional<Gap> nearest_to(ElementId element) const;
  [[nodiscard]] size_t without_shape() const;

 private:
  const View* view_;
  std::vector<ElementId> targets_;
  std::vector<geometry::Box> boxes_;
  geometry::Box whole_;
  geometry::BoxTree tree_;
};

}  // namespace bimq
