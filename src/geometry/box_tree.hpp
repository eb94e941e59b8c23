#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "geometry/space.hpp"

namespace bimq::geometry {

// Finds boxes by place. The R-tree is slow to compile, so it stays out of this header.
class BoxTree {
 public:
  // Empty boxes are never found.
  explicit BoxTree(std::span<const Box> boxes = {});

  // The positions of the boxes that come within `margin` of this one along each axis, in rising order.
  [[nodiscard]] std::vector<uint32_t> near(const Box& box, double margin = 0) const;

 private:
  struct Tree;
  std::shared_ptr<const Tree> tree_;
};

}  // namespace bimq::geometry
