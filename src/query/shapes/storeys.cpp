#include "query/shapes/storeys.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "policy/policy.hpp"
#include "query/shapes/memo.hpp"
#include "query/shapes/sizes.hpp"
#include "query/shapes/wholes.hpp"

namespace bimq {
namespace {

using geometry::Outline;

constexpr double kWidestJoint = 0.1;
constexpr double kSmallestCourtyard = 25;  // A smaller hole among rooms is a shaft.

struct Storeys {
  explicit Storeys(const View& view) : all(view.of_class("IfcBuildingStorey")) {}

  std::vector<ElementId> all;
};

StoreyOutline make_outline(const View& view, ElementId storey) {
  std::vector<ElementId> members;
  const auto take = [&](auto wanted) {
    std::ranges::copy_if(view.elements(), std::back_inserter(members),
                         [&](ElementId id) { return view[id].storey == storey && wanted(view[id]); });
  };
  take([](const Element& one) { return one.is_a("IfcSpace") && one.predefined_type != "EXTERNAL"; });
  view.load_measures(members);
  const bool has_rooms = std::ranges::any_of(members, [&](ElementId id) { return view.measures(id).box.has_value(); });
  take([&](const Element& one) { return is_wall(one) || (!has_rooms && one.is_a("IfcSlab")); });
  load_shapes(view, members);

  std::vector<Outline> pieces(members.size());
  parallel_for(members.size(), 8, [&](size_t begin, size_t end) {
    for (size_t at = begin; at < end; ++at) pieces[at] = gross_footprint(view, members[at]);
  });
  Outline covered = grown(grown(unite(pieces), kWidestJoint / 2), -kWidestJoint / 2);
  std::erase_if(covered.rings, [&](const Outline::Ring& ring) {
    const double area = geometry::signed_area(ring);
    return area < 0 && (!has_rooms || -area < kSmallestCourtyard);
  });
  return {.outer = covered.without_holes(), .indoors = geometry::unite({&covered, 1})};
}

}  // namespace

const StoreyOutline& storey_outline(const View& view, ElementId storey) {
  return remembered<make_outline>(view, storey);
}

std::optional<double> floor_to_floor(const View& view, ElementId storey) {
  const std::optional<double> own = view.elevation(storey);
  if (!own || (view.policy() != nullptr && view.policy()->storeys)) return std::nullopt;
  std::optional<double> least;
  for (const ElementId other : view.derived<Storeys>().all) {
    if (view[other].parent != view[storey].parent) continue;
    const double rise = view.elevation(other).value_or(*own) - *own;
    if (rise > 0 && (!least || rise < *least)) least = rise;
  }
  return least;
}

}  // namespace bimq
