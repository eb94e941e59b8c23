#include "query/spatial/distances.hpp"

#include <algorithm>
#include <utility>

#include "geometry/closest.hpp"
#include "query/spatial/shapes.hpp"

namespace bimq {
namespace {

// Boxes are of the true curves, and distances of their facets.
constexpr double kSlack = 1e-6;

bool is_part_of(const View& view, ElementId part, ElementId whole) {
  return view[whole].is_a("IfcElement") &&
         std::ranges::count(view.links(Relation::kAggregates).to(part), whole, &Link::from) > 0;
}

}  // namespace

Distances::Distances(const View& view, std::vector<ElementId> targets) : view_(&view), targets_(std::move(targets)) {
  require_shapes(view);
  view.load_measures(targets_);
  for (const ElementId target : targets_) whole_.add(boxes_.emplace_back(box_of(view, target)));
  tree_ = geometry::BoxTree(boxes_);
}

size_t Distances::without_shape() const { return std::ranges::count_if(boxes_, &geometry::Box::empty); }

std::optional<Distances::Gap> Distances::nearest_to(ElementId element) const {
  const geometry::Mesh mesh = shape_of(*view_, element);
  if (mesh.loops.empty() || whole_.empty()) return std::nullopt;
  const std::vector<geometry::Polygon> faces = convex_pieces(mesh);
  const geometry::Box box = mesh.box();
  const double everything = gap_between(box, whole_) + box.diagonal() + whole_.diagonal();
  Gap best;
  // In ever wider rings, until no box outside them can be nearer.
  double inner = -1;
  double outer = 0.5;
  while (inner < std::min(best.metres + kSlack, everything)) {
    std::vector<std::pair<double, ElementId>> ring;
    for (const uint32_t at : tree_.near(box, outer)) {
      const double least = gap_between(box, boxes_[at]);
      if (least > inner && least <= outer) ring.emplace_back(least, targets_[at]);
    }
    std::ranges::sort(ring);
    for (const auto& [least, target] : ring) {
      if (least > best.metres + kSlack) break;
      if (best.metres == 0 && target > best.element) continue;
      if (target == element || is_part_of(*view_, target, element) || is_part_of(*view_, element, target)) continue;
      const double exact = geometry::gap_between(faces, convex_pieces(shape_of(*view_, target)));
      if (exact == geometry::kInfinity) continue;
      const double metres = round_length(exact);
      if (std::pair(metres, target) < std::pair(best.metres, best.element)) best = {target, metres};
    }
    inner = std::exchange(outer, 2 * outer);
  }
  return best.element != kNoElement ? std::optional(best) : std::nullopt;
}

}  // namespace bimq
