#pragma once

#include <vector>

#include "query/spatial/rooms.hpp"

namespace bimq {

// The most that floors can differ by, and still be one level.
inline constexpr double kHighestStep = 0.6;

// A door, or an opening that one can walk through.
struct Doorway {
  ElementId element = kNoElement;
  std::vector<ElementId> rooms;  // At most two.
  std::optional<geometry::Upright> panel;
  bool leads_outside = false;
};

// For View::derived.
class Doorways {
 public:
  explicit Doorways(const View& view);

  [[nodiscard]] std::span<const Doorway> all() const { return all_; }
  [[nodiscard]] std::vector<const Doorway*> of_room(ElementId room) const;

 private:
  std::vector<Doorway> all_;
  std::vector<std::pair<ElementId, size_t>> by_room_;
};

}  // namespace bimq
