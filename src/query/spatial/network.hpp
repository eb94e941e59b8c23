#pragma once

#include <vector>

#include "query/spatial/passages.hpp"

namespace bimq {

// The places where a walk can start, end or turn. For View::derived.
class Network {
 public:
  static constexpr size_t kNone = SIZE_MAX;

  struct Stop {
    geometry::Vec3 point{0};
    const Room* room = nullptr;  // None outside.
    size_t passage = kNone;      // Of which it is an end,
    size_t other_end = kNone;    // and the stop at the other.
  };

  // For each stop, how far the goal is (infinite if there is no way), and the next stop on the way there.
  struct Paths {
    std::vector<double> distance;
    std::vector<size_t> next;
  };

  // A stretch of a walk: across a room, or through a door or stair.
  struct Leg {
    ElementId element = kNoElement;
    std::vector<geometry::Vec3> points;
    double length = 0;
  };

  explicit Network(const View& view);

  // To a room's centre or, if it is null, to the nearest exit.
  [[nodiscard]] Paths paths_to(const Room* goal) const;
  // From a room's centre. Empty if there is no way.
  [[nodiscard]] std::vector<Leg> legs(const Room& from, const Paths& paths) const;
  // The distance from the room's farthest corner that has a way.
  [[nodiscard]] double farthest_in(const Room& room, const Paths& paths) const;
  [[nodiscard]] size_t exit_count() const { return exits_.size(); }

 private:
  // Its centre is the first.
  [[nodiscard]] const std::vector<size_t>& stops_in(const Room& room) const { return by_room_[&room - rooms_.data()]; }
  void add_stop(const Stop& stop);

  std::span<const Room> rooms_;
  std::vector<Passage> passages_;
  std::vector<Stop> stops_;
  std::vector<std::vector<size_t>> by_room_;
  std::vector<size_t> exits_;
};

}  // namespace bimq
