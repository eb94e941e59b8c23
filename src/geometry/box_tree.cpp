#include "geometry/box_tree.hpp"

#include <algorithm>
#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace bimq::geometry {
namespace {

namespace bg = boost::geometry;
using Bounds = bg::model::box<bg::model::point<double, 3, bg::cs::cartesian>>;
using Entry = std::pair<Bounds, uint32_t>;

Bounds bounds_of(const Box& box, double margin) {
  const Vec3 low = box.low - margin;
  const Vec3 high = box.high + margin;
  return {{low.x, low.y, low.z}, {high.x, high.y, high.z}};
}

}  // namespace

struct BoxTree::Tree {
  explicit Tree(const std::vector<Entry>& entries) : index(entries) {}

  bg::index::rtree<Entry, bg::index::linear<16>> index;
};

BoxTree::BoxTree(std::span<const Box> boxes) {
  std::vector<Entry> entries;
  for (uint32_t at = 0; at < boxes.size(); ++at) {
    if (!boxes[at].empty()) entries.emplace_back(bounds_of(boxes[at], 0), at);
  }
  tree_ = std::make_shared<Tree>(entries);
}

std::vector<uint32_t> BoxTree::near(const Box& box, double margin) const {
  std::vector<uint32_t> found;
  tree_->index.query(bg::index::intersects(bounds_of(box, margin)),
                     boost::make_function_output_iterator([&](const Entry& entry) { found.push_back(entry.second); }));
  std::ranges::sort(found);
  return found;
}

}  // namespace bimq::geometry
