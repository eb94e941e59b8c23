#pragma once

#include <span>
#include <vector>

#include "base/buckets.hpp"
#include "base/lazy.hpp"
#include "model/element.hpp"

namespace bimq {

// Each reads "from ... to": a storey contains a wall.
enum class Relation : uint8_t {
  kContains,
  kAggregates,
  kNests,
  kIsFilledBy,  // An opening, by a door.
  kHasOpening,
  kHasFeature,  // A projection or surface feature.
  kHasPort,     // As IFC2X3 has it; later schemas nest their ports.
  kIsTypeOf,
  kGroups,  // Systems and zones too.
  kIsBoundedBy,
  kConnectsPort,
  kConnects,
  kIsCoveredBy,
  kReferences,
  kServes,
};
inline constexpr size_t kRelationKinds = 15;

struct Link {
  // What is on the other side of a space boundary.
  enum class Side : uint8_t { kUnstated, kInternal, kExternal };

  ElementId from = kNoElement;
  ElementId to = kNoElement;
  Place place;
  Side side = Side::kUnstated;
};

// All the links of one relation.
class Links {
 public:
  // `broken` are those with an end that is no element: it is kNoElement.
  explicit Links(std::vector<Link> whole, std::vector<Link> broken = {})
      : all_(std::move(whole)), broken_(std::move(broken)) {}

  // Each in file order.
  [[nodiscard]] std::span<const Link> all() const { return all_; }
  [[nodiscard]] std::span<const Link> broken() const { return broken_; }
  [[nodiscard]] std::span<const Link> from(ElementId element) const {
    return by_from_.find(all_, &Link::from, element);
  }
  [[nodiscard]] std::span<const Link> to(ElementId element) const { return by_to_.find(all_, &Link::to, element); }

 private:
  // Sorted on first use: a load only walks the links once.
  class ByEnd {
   public:
    std::span<const Link> find(std::span<const Link> all, ElementId Link::* end, ElementId element) const;

   private:
    Lazy<Buckets<Link>> table_;
  };

  std::vector<Link> all_;
  std::vector<Link> broken_;
  ByEnd by_from_;
  ByEnd by_to_;
};

}  // namespace bimq
