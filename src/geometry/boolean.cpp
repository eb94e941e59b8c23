#include "geometry/boolean.hpp"

#include <algorithm>
#include <cmath>

#include "base/activity.hpp"
#include "base/limits.hpp"
#include "geometry/polygons.hpp"
#include "geometry/sweeps.hpp"

namespace bimq::geometry {
namespace {

using Polygons = std::vector<Polygon>;

constexpr double kOnPlane = 1e-9;
// Metres, and not round: exporters leave gaps of exactly 1e-5 and the like.
constexpr std::array kProbes = {1.37e-5, 1.9e-6, 1.23e-4, 2.1e-7, 6.1e-4};

// Which pieces of a face are kept, by what the other solid holds just behind them and just in front.
enum class Rule : uint8_t { kBehindOutside, kBehindInside, kFrontOutside, kBothInside, kBothOutside };

std::pair<double, double> height_range(const Polygon& plane, const Polygon& polygon) {
  std::pair range(kInfinity, -kInfinity);
  for (const Vec3& point : polygon.points) {
    const double height = plane.height_of(point);
    range = {std::min(range.first, height), std::max(range.second, height)};
  }
  return range;
}

// Leaves what is behind the plane in `polygon`, and gives what is in front.
Polygon split_off(Polygon& polygon, const Polygon& plane) {
  Polygon front{.normal = polygon.normal};
  Polygon back{.normal = polygon.normal};
  const Vec3* from = &polygon.points.back();
  double from_height = plane.height_of(*from);
  for (const Vec3& to : polygon.points) {
    const double height = plane.height_of(to);
    if (std::min(from_height, height) < -kOnPlane && std::max(from_height, height) > kOnPlane) {
      back.points.push_back(front.points.emplace_back(glm::mix(*from, to, from_height / (from_height - height))));
    }
    if (height >= -kOnPlane) front.points.push_back(to);
    if (height <= kOnPlane) back.points.push_back(to);
    from = &to;
    from_height = height;
  }
  front.find_box();
  back.find_box();
  polygon = std::move(back);
  return front;
}

// Off the middle, where the symmetry of buildings would put an edge in a ray's way.
Vec3 inner_point(const Polygon& polygon) {
  Vec3 sum(0);
  double total = 0;
  double weight = 1;
  for (const Vec3& point : polygon.points) {
    weight = 1 + std::fmod((weight * weight * 1.618033988749) + 0.137, 1.0);
    sum += (point - polygon.points[0]) * weight;
    total += weight;
  }
  return polygon.points[0] + sum / total;
}

class Trimmer {
 public:
  explicit Trimmer(double probe) : probe_(probe) {}

  // Appends what the rule keeps of `faces`.
  void trim(const Polygons& faces, const Polygons& cutter, Rule rule, Polygons& out) {
    other_ = &cutter;
    rule_ = rule;
    other_box_ = {};
    for (const Polygon& polygon : cutter) other_box_.add(polygon.box);
    spend(faces.size() + cutter.size());
    for (const Polygon& face : faces) {
      if (face.box.meets(other_box_, 2 * probe_)) {
        trim(face, out);
      } else if (rule != Rule::kBehindInside && rule != Rule::kBothInside) {
        out.push_back(face);
      }
    }
  }

 private:
  void trim(const Polygon& face, Polygons& out) {
    crossing_.clear();
    spend(other_->size());
    for (const Polygon& polygon : *other_) {
      if (!polygon.box.meets(face.box, 2 * probe_)) continue;
      const auto [low, high] = height_range(face, polygon);
      if (low <= 2 * probe_ && high >= -2 * probe_ && high - low > probe_ / 100) crossing_.push_back(&polygon);
    }
    const size_t first = out.size();
    bool whole = true;
    for (pending_.emplace_back(face, 0); !pending_.empty();) {
      auto [piece, next] = std::move(pending_.back());
      pending_.pop_back();
      spend(crossing_.size() - next);
      for (; next < crossing_.size(); ++next) {
        if (!crossing_[next]->box.meets(piece.box, 2 * probe_)) continue;
        const auto [low, high] = height_range(*crossing_[next], piece);
        // The probes take faces this near for flush, so a thinner strip would be left standing alone.
        if (low < -probe_ && high > probe_) pending_.emplace_back(split_off(piece, *crossing_[next]), next + 1);
      }
      if (keeps(piece)) {
        out.push_back(std::move(piece));
      } else {
        whole = false;
      }
    }
    if (whole && out.size() > first + 1) {
      out.resize(first);
      out.push_back(face);
    }
    if (out.size() > limits::kShapePoints / 8) throw Unbuildable{"a cut is more intricate than the limit"};
  }

  bool keeps(const Polygon& piece) {
    const Vec3 point = inner_point(piece);
    const Vec3 size = glm::abs(piece.normal);
    const int flatter = size.y > size.z ? 1 : 2;
    const int axis = size.x > size[flatter] ? 0 : flatter;
    const auto inside = [&](double side) {
      const Vec3 probed = point + piece.normal * (side * probe_);
      if (!other_box_.meets({probed, probed}, 0)) return false;
      spend(other_->size());
      return encloses(*other_, probed, axis);
    };
    switch (rule_) {
      case Rule::kBehindOutside: return !inside(-1);
      case Rule::kBehindInside: return inside(-1);
      case Rule::kFrontOutside: return !inside(1);
      case Rule::kBothInside: return inside(1) && inside(-1);
      default: return !inside(1) && !inside(-1);
    }
  }

  void spend(size_t steps) {
    steps_ += steps;
    if (steps_ > limits::kCutSteps) throw Unbuildable{"a cut is more intricate than the limit"};
  }

  double probe_;
  const Polygons* other_ = nullptr;
  Box other_box_;
  Rule rule_ = Rule::kBehindOutside;
  std::vector<const Polygon*> crossing_;
  std::vector<std::pair<Polygon, size_t>> pending_;  // With the first of the crossing faces that it has yet to meet.
  size_t steps_ = 0;
};

Mesh apply(Polygons result, bool closed, Operation operation, std::span<const Polygons> others, double probe) {
  constexpr std::array kOwnRules = {Rule::kBehindOutside, Rule::kFrontOutside, Rule::kBehindInside};
  Trimmer trimmer(probe);
  Polygons next;
  for (const Polygons& other : others) {
    Activity::checkpoint();
    next.clear();
    trimmer.trim(result, other, kOwnRules.at(static_cast<size_t>(operation)), next);
    const size_t own = next.size();
    if (closed)
      trimmer.trim(other, result, operation == Operation::kUnion ? Rule::kBothOutside : Rule::kBothInside, next);
    if (operation == Operation::kDifference) std::ranges::for_each(std::span(next).subspan(own), &Polygon::reverse);
    result.swap(next);
  }
  return to_mesh(result);
}

}  // namespace

Solid combine(const Solid& first, Operation operation, std::span<const Solid> others) {
  const Box bounds = first.mesh.box();
  std::vector<Polygons> tools;
  const Quality quality = first.quality;
  bool curved = first.curved;
  for (const Solid& other : others) {
    if (operation == Operation::kDifference && !other.mesh.box().meets(bounds, -kSamePoint)) continue;
    if (!other.closed()) throw Unbuildable{"what is to be cut out is not a closed solid"};
    tools.push_back(convex_pieces(other.mesh));
    curved = curved || other.curved;
  }
  if (tools.empty()) return first;

  const Polygons faces = convex_pieces(first.mesh);
  const double before = first.mesh.volume();
  for (const double probe : kProbes) {
    Mesh mesh = apply(faces, first.closed(), operation, tools, probe);
    if (!first.closed()) {
      Solid surface = Solid::open(std::move(mesh));
      surface.quality = quality;
      return surface;
    }
    const double after = mesh.volume();
    const bool nothing_left = mesh.area() < 1e-4 * first.area && std::abs(after) < 1e-6 * before;
    if (nothing_left) return {.axis = first.axis};
    if (!mesh.encloses_space() || after < 0 || (operation != Operation::kUnion && after > before * 1.001)) continue;
    Solid result = Solid::of(std::move(mesh), curved);
    // What is left keeps its share of the difference between the true curves and their facets.
    if (before > 0 && operation != Operation::kUnion) result.volume *= first.volume / before;
    result.quality.lower_to(quality);
    if (operation == Operation::kDifference) result.axis = first.axis;
    return result;
  }
  throw Unbuildable{"a cut leaves gaps in the surface"};
}

Solid half_space(const Vec3& point, const Vec3& normal, const Box& reach) {
  const double height = reach.empty() ? 0 : glm::dot(reach.centre() - point, normal);
  const double size = (2 * reach.diagonal()) + 1;
  Solid block = extrude(Region::of(rectangle(size, size)), {0, 0, -(size + std::max(0.0, -height))});
  block.transform(Transform::frame(reach.empty() ? point : reach.centre() - normal * height, normal, {0.8, 0.5, 0.3}));
  return block;
}

}  // namespace bimq::geometry
