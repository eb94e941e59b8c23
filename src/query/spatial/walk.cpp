#include "query/spatial/walk.hpp"

#include "base/error.hpp"
#include "base/sorted.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/spatial/network.hpp"
#include "query/spatial/shapes.hpp"

namespace bimq {

ElementId room_named(const View& view, std::string_view text) {
  view.require_one_file(text);
  for (const ElementId element : view.with_id(text)) {
    if (view[element].is_a("IfcSpace")) return element;
  }
  const std::string wanted = fold_accents(trim(text));
  std::array<std::vector<ElementId>, 3> matches;  // The best kind first.
  std::vector<std::string> names;
  for (const ElementId space : view.of_class("IfcSpace")) {
    const std::string name = fold_accents(view[space].name);
    const std::string long_name = fold_accents(view[space].long_name);
    if (name == wanted) matches[0].push_back(space);
    if (long_name == wanted) matches[1].push_back(space);
    if (fmt::format("{} {}", name, long_name).find(wanted) != std::string::npos) matches[2].push_back(space);
    names.emplace_back(view[space].name);
    names.emplace_back(view[space].long_name);
  }
  for (const std::vector<ElementId>& found : matches) {
    if (found.empty()) continue;
    if (found.size() == 1) return found[0];
    names.clear();
    for (const ElementId space : found) names.push_back(fmt::format("{} ({})", view[space].name, view[space].id));
    throw usage_error("{} fits {} rooms; give one's id: {}", in_quotes(text), found.size(), join_some(names, 6));
  }
  std::erase(names, "");
  sort_unique(names);
  fail_unknown("room", text, names);
}

ElementId goal_named(const View& view, std::string_view text) {
  return text.empty() || fold_case(text) == "exit" ? kNoElement : room_named(view, text);
}

std::vector<geometry::Vec3> walk_points(const View& view, std::string_view from, std::string_view to) {
  require_shapes(view);
  const Room* start = view.derived<Rooms>().find(room_named(view, from));
  const ElementId goal = goal_named(view, to);
  const Room* end = view.derived<Rooms>().find(goal);
  if (start == nullptr || (goal != kNoElement && end == nullptr)) return {};
  const auto& network = view.derived<Network>();
  std::vector<geometry::Vec3> points;
  for (const Network::Leg& leg : network.legs(*start, network.paths_to(end))) {
    points.insert(points.end(), leg.points.begin(), leg.points.end());
  }
  points.erase(std::ranges::unique(points).begin(), points.end());
  return points;
}

}  // namespace bimq
