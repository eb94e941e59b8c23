#include "query/shapes/storeys.hpp"

#include <algorithm>

#include "base/buckets.hpp"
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

// Rooms, walls and slabs, by storey.
struct Floors {
  explicit Floors(const View& view) : members(pairs_of(view)) {}

  static std::vector<std::pair<ElementId, ElementId>> pairs_of(const View& view) {
    std::vector<std::pair<ElementId, ElementId>> pairs;
    for (const ElementId id : view.elements()) {
      const Element& one = view[id];
      if (one.storey != kNoElement && (one.is_a("IfcSpace") || is_wall(one) || one.is_a("IfcSlab")))
        pairs.emplace_back(one.storey, id);
    }
    return pairs;
  }

  Buckets<ElementId> members;
};

// From west to east, so that what is united first lies together.
std::vector<Outline> footprints_of(const View& view, std::span<const ElementId> members) {
  for_each_shape(view, members, [&](ElementId member) { gross_footprint(view, member); });
  std::vector<Outline> pieces;
  for (const ElementId member : members) {
    if (const Outline& piece = gross_footprint(view, member); !piece.empty()) pieces.push_back(piece);
  }
  std::ranges::stable_sort(pieces, {}, [](const Outline& piece) { return piece.rings[0][0].x; });
  return pieces;
}

StoreyOutline make_outline(const View& view, ElementId storey) {
  std::vector<ElementId> members;
  const auto take = [&](auto wanted) {
    std::ranges::copy_if(view.derived<Floors>().members.of(storey), std::back_inserter(members),
                         [&](ElementId id) { return wanted(view[id]); });
  };
  take([](const Element& one) { return one.is_a("IfcSpace") && one.predefined_type != "EXTERNAL"; });
  view.load_measures(members);
  const bool has_rooms = std::ranges::any_of(members, [&](ElementId id) { return view.measures(id).box.has_value(); });
  take([&](const Element& one) { return is_wall(one) || (!has_rooms && one.is_a("IfcSlab")); });
  load_shapes(view, members);

  const std::vector<Outline> pieces = footprints_of(view, members);
  Outline covered = grown(grown(unite(pieces), kWidestJoint / 2), -kWidestJoint / 2);
  std::erase_if(covered.rings, [&](const Outline::Ring& ring) {
    const double area = geometry::signed_area(ring);
    return area < 0 && (!has_rooms || -area < kSmallestCourtyard);
  });
  return {.outer = covered.without_holes(), .indoors = geometry::IndexedOutline(geometry::unite({&covered, 1}))};
}

}  // namespace

void load_storey_outlines(const View& view, std::span<const ElementId> storeys) {
  for_each_shape(view, storeys, [&](ElementId storey) { storey_outline(view, storey); });
}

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
