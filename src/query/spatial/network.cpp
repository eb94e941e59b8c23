#include "query/spatial/network.hpp"

#include <algorithm>
#include <queue>

#include "base/activity.hpp"
#include "query/spatial/doorways.hpp"

namespace bimq {
namespace {

using geometry::kInfinity;
using geometry::Vec2;
using geometry::Vec3;

double length_of(std::span<const Vec3> points) {
  double length = 0;
  for (size_t at = 1; at < points.size(); ++at) length += glm::distance(points[at - 1], points[at]);
  return length;
}

}  // namespace

Network::Network(const View& view)
    : rooms_(view.derived<Rooms>().all()), passages_(find_passages(view)), by_room_(rooms_.size()) {
  for (const Room& room : rooms_) {
    add_stop({.point = Vec3(room.floor.centre(), room.level()), .room = &room});
    for (const Vec2& corner : room.floor.corners()) add_stop({.point = Vec3(corner, room.level()), .room = &room});
  }
  for (size_t at = 0; at < passages_.size(); ++at) {
    const Passage& passage = passages_[at];
    const size_t first = stops_.size();
    add_stop({.point = passage.points.front(), .room = passage.from, .passage = at, .other_end = first + 1});
    add_stop({.point = passage.points.back(), .room = passage.to, .passage = at, .other_end = first});
  }
}

void Network::add_stop(const Stop& stop) {
  (stop.room != nullptr ? by_room_[stop.room - rooms_.data()] : exits_).push_back(stops_.size());
  stops_.push_back(stop);
}

// Dijkstra's search. A line of sight is costly, so it is tested only where it would shorten a walk.
Network::Paths Network::paths_to(const Room* goal) const {
  Paths paths{std::vector(stops_.size(), kInfinity), std::vector(stops_.size(), kNone)};
  using Entry = std::pair<double, size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto reach = [&](size_t stop, double distance, size_t next) {
    paths.distance[stop] = distance;
    paths.next[stop] = next;
    open.emplace(distance, stop);
  };
  const auto shortens = [&](size_t stop, double distance) { return distance < paths.distance[stop] - 1e-9; };
  for (const size_t stop : goal != nullptr ? std::vector{stops_in(*goal)[0]} : exits_) reach(stop, 0, kNone);
  while (!open.empty()) {
    const auto [distance, at] = open.top();
    open.pop();
    if (distance > paths.distance[at]) continue;
    Activity::checkpoint();
    const Stop& stop = stops_[at];
    if (stop.passage != kNone) {
      const double through = distance + length_of(passages_[stop.passage].points);
      if (shortens(stop.other_end, through)) reach(stop.other_end, through, at);
    }
    if (stop.room == nullptr) continue;
    for (const size_t other : stops_in(*stop.room)) {
      const Vec3& point = stops_[other].point;
      const double across = distance + glm::distance(stop.point, point);
      if (shortens(other, across) && std::abs(point.z - stop.point.z) <= kHighestStep &&
          stop.room->floor.holds(Vec2(stop.point), Vec2(point))) {
        reach(other, across, at);
      }
    }
  }
  return paths;
}

std::vector<Network::Leg> Network::legs(const Room& from, const Paths& paths) const {
  size_t at = stops_in(from)[0];
  if (paths.distance[at] == kInfinity) return {};
  std::vector<Leg> legs = {{.element = from.element, .points = {stops_[at].point}}};
  for (size_t next = paths.next[at]; next != kNone; at = next, next = paths.next[at]) {
    const Stop& stop = stops_[next];
    if (stops_[at].other_end != next) {
      legs.back().points.push_back(stop.point);
      continue;
    }
    const Passage& passage = passages_[stop.passage];
    if (passage.element != kNoElement) {
      legs.push_back({.element = passage.element, .points = passage.points});
      if (next < at) std::ranges::reverse(legs.back().points);
    } else {
      legs.back().points.push_back(stop.point);
    }
    if (stop.room != nullptr) legs.push_back({.element = stop.room->element, .points = {stop.point}});
  }
  for (Leg& leg : legs) leg.length = length_of(leg.points);
  return legs;
}

double Network::farthest_in(const Room& room, const Paths& paths) const {
  double farthest = 0;
  for (const size_t stop : stops_in(room)) {
    if (paths.distance[stop] != kInfinity) farthest = std::max(farthest, paths.distance[stop]);
  }
  return farthest;
}

}  // namespace bimq
