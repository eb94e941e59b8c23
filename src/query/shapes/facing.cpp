#include "query/shapes/facing.hpp"

#include <cmath>
#include <set>

#include "query/shapes/sizes.hpp"
#include "query/shapes/storeys.hpp"

namespace bimq {
namespace {

using geometry::kPi;
using geometry::Vec2;

struct North {
  explicit North(const View& view) {
    const Datum georeference = view.georeference();
    if (const Datum::List* ratios = georeference["true_north"].items())
      direction = Vec2(ratios->at(0).number().value_or(0), ratios->at(1).number().value_or(1));
  }

  std::optional<Vec2> direction;
};

bool can_face(const Element& element) {
  return element.storey != kNoElement && (is_wall(element) || is_filler(element));
}

// Tries points on both sides, `depth` from the middle, spread over `length`.
std::optional<Vec2> outwards(const auto& indoors, Vec2 centre, Vec2 normal, double depth, double length) {
  int lead = 0;
  for (const double share : {-0.4, -0.2, 0.0, 0.2, 0.4}) {
    const Vec2 point = centre + (Vec2(-normal.y, normal.x) * share * length);
    if (indoors.contains(point - (normal * depth))) ++lead;
    if (indoors.contains(point + (normal * depth))) --lead;
  }
  if (std::abs(lead) < 2) return std::nullopt;
  return lead > 0 ? normal : -normal;
}

// An energy model's surface states its rooms, and needs no storey. It should face away from the room, but may not.
std::optional<Vec2> away_from_room(const View& view, const geometry::OrientedBox& box, const geometry::Vec3& front,
                                   const Link& boundary) {
  if (boundary.side != Link::Side::kExternal || glm::length(Vec2(front)) <= 0.1 * glm::length(front))
    return std::nullopt;
  const Vec2 normal = glm::normalize(Vec2(front));
  const geometry::Outline& floor = gross_footprint(view, boundary.from);
  for (const double depth : {0.1, 0.4}) {
    if (const std::optional<Vec2> out = outwards(floor, Vec2(box.centre), normal, depth, box.sides[0].size)) return out;
  }
  return normal;
}

std::optional<Vec2> outwards(const View& view, ElementId element) {
  constexpr double kClearance = 0.4;  // Past a lining or a second leaf.
  if (!is_wall(view[element]) && !is_filler(view[element])) return std::nullopt;
  const Sizes& sizes = sizes_of(view, element);
  if (!sizes.box || sizes.bent) return std::nullopt;
  if (const std::span<const Link> rooms = view.links(Relation::kIsBoundedBy).to(element);
      sizes.sheet && !rooms.empty() && rooms[0].side != Link::Side::kUnstated) {
    return away_from_room(view, *sizes.box, *sizes.sheet, rooms[0]);
  }
  if (!can_face(view[element])) return std::nullopt;
  geometry::Vec3 normal = sizes.box->sides[1].direction;
  double depth = (sizes.box->sides[1].size / 2) + kClearance;
  if (is_filler(view[element])) {
    const std::optional<Pane>& pane = pane_of(view, element);
    if (!pane || std::abs(pane->normal.z) > 0.1) return std::nullopt;
    normal = pane->normal;
    if (pane->wall != kNoElement) depth = std::max(depth, sizes_of(view, pane->wall).width.value_or(0) + 0.1);
  }
  return outwards(storey_outline(view, view[element].storey).indoors, Vec2(sizes.box->centre), Vec2(normal), depth,
                  sizes.box->sides[0].size);
}

}  // namespace

void load_facings(const View& view, std::span<const ElementId> elements) {
  std::set<ElementId> storeys;
  for (const ElementId element : elements) {
    if (can_face(view[element])) storeys.insert(view[element].storey);
  }
  load_storey_outlines(view, std::vector(storeys.begin(), storeys.end()));
}

std::optional<double> azimuth_of(const View& view, ElementId element) {
  const std::optional<Vec2> out = outwards(view, element);
  if (!out) return std::nullopt;
  const Vec2 north = view.derived<North>().direction.value_or(Vec2(0, 1));
  const double turn = std::atan2((out->x * north.y) - (out->y * north.x), glm::dot(*out, north));
  if (std::abs(turn) < 1e-6) return 0;  // Or noise would choose between none and a full turn.
  return turn < 0 ? turn + (2 * kPi) : turn;
}

bool has_true_north(const View& view) { return view.derived<North>().direction.has_value(); }

std::string_view compass_point(double azimuth) {
  constexpr std::array kPoints = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
  return kPoints.at(static_cast<size_t>(std::lround(azimuth / (kPi / 4))) % kPoints.size());
}

}  // namespace bimq
