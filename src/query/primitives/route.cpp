#include <algorithm>

#include "base/text.hpp"
#include "query/fields/field.hpp"
#include "query/primitives/all.hpp"
#include "query/shapes/memo.hpp"
#include "query/spatial/doorways.hpp"
#include "query/spatial/network.hpp"
#include "query/spatial/shapes.hpp"
#include "query/spatial/walk.hpp"

namespace bimq {
namespace {

using Legs = std::vector<Network::Leg>;

// The stated width, else the shape's. Nothing for what is no door.
std::optional<double> find_door_width(const View& view, ElementId door) {
  constexpr std::string_view kStated = "Attributes.OverallWidth";
  const std::span<const Doorway> doorways = view.derived<Doorways>().all();
  const auto found = std::ranges::lower_bound(doorways, door, {}, &Doorway::element);
  if (found == doorways.end() || found->element != door || view.withholds(kStated, false)) return std::nullopt;
  std::vector<Found> values;
  FlawTally ignored;
  Field(view, kStated).find(door, values, ignored);
  if (!values.empty() && values[0].value.number() > 0) return values[0].value.number();
  return round_length(found->panel.value_or(geometry::Upright()).width);
}

std::optional<double> door_width(const View& view, ElementId door) { return remembered<find_door_width>(view, door); }

// Adds what holds for a walk as a whole.
void describe(const View& view, const Legs& legs, Datum& to) {
  double length = 0;
  size_t doors = 0;
  std::optional<double> least;
  ElementId narrowest = kNoElement;
  for (const Network::Leg& leg : legs) {
    length += leg.length;
    if (view[leg.element].is_a("IfcDoor")) ++doors;
    const std::optional<double> width = door_width(view, leg.element);
    if (width && (!least || width < least)) std::tie(least, narrowest) = std::pair(width, leg.element);
  }
  to.add("reachable", !legs.empty())
      .add("length_m", legs.empty() ? Datum() : Datum(round_length(length)))
      .add("doors", legs.empty() ? Datum() : Datum(doors))
      .add("narrowest_door", Datum::text_or_null(view.name_of(narrowest)))
      .add("narrowest_door_id", least ? Datum(view[narrowest].id) : Datum())
      .add("narrowest_width_m", least);
}

void note_assumptions(const View& view, bool to_exit, Answer& answer) {
  answer.note(
      "Derived from geometry: the shortest line from a room's centre, round its corners with no clearance, through the "
      "middle of doors and along the middle of stairs. Furniture, locks, lifts and ramps are ignored. Widths are "
      "overall, not clear. This is no code check.");
  if (to_exit) {
    answer.note("An exit is an external door of one room, at most 1.5 m above the entrance level; {} found.",
                view.derived<Network>().exit_count());
  }
  if (hides_elements(view)) {
    answer.note(
        "The policy withholds some elements, so only visible doors and stairs are used, and no open boundary: there "
        "may be a way, or a shorter one, that is not shown.");
  }
}

void one_walk(const View& view, ElementId from, ElementId to, Answer& answer) {
  const auto& rooms = view.derived<Rooms>();
  const auto& network = view.derived<Network>();
  const Room* start = rooms.find(from);
  const Room* end = rooms.find(to);
  Legs legs;
  if (start == nullptr || (to != kNoElement && end == nullptr)) {
    const ElementId space = start == nullptr ? from : to;
    answer.note("No route: {} {}.", in_quotes(view[space].name),
                rooms.is_gross_area(space) ? "is a gross area, not a room" : "has no shape");
  } else if (legs = network.legs(*start, network.paths_to(end)); legs.empty()) {
    answer.note("Unreachable: no doors, open boundaries and stairs in the model lead from {} to {}.",
                in_quotes(view[from].name), end != nullptr ? in_quotes(view[to].name) : "an exit");
  }
  describe(view, legs, answer.summary);
  std::vector<ElementId> passed;
  std::vector<double> so_far;
  for (const Network::Leg& leg : legs) {
    passed.push_back(leg.element);
    so_far.push_back((so_far.empty() ? 0 : so_far.back()) + leg.length);
  }
  answer.list_elements(view, passed, [&view, legs, so_far](size_t at, Datum& row) {
    row.add("long_name", Datum::text_or_null(view[legs[at].element].long_name))
        .add("step", at + 1)
        .add("length_m", round_length(legs[at].length))
        .add("so_far_m", round_length(so_far[at]))
        .add("width_m", door_width(view, legs[at].element));
  });
}

void every_walk(const View& view, ElementId to, Answer& answer) {
  const auto& rooms = view.derived<Rooms>();
  const auto& network = view.derived<Network>();
  const Room* end = rooms.find(to);
  if (to != kNoElement && end == nullptr) return one_walk(view, to, to, answer);
  const Network::Paths paths = network.paths_to(end);
  std::vector<std::pair<ElementId, Datum>> walks;
  std::vector<std::string> unreachable;
  size_t gross = 0;
  for (const ElementId space : view.of_class("IfcSpace")) {
    if (rooms.is_gross_area(space)) {
      ++gross;
      continue;
    }
    const Room* room = rooms.find(space);
    const Legs legs = room != nullptr ? network.legs(*room, paths) : Legs();
    Datum walk = Datum::object().set("long_name", Datum::text_or_null(view[space].long_name));
    describe(view, legs, walk);
    walk.add("from_farthest_corner_m", legs.empty() ? Datum() : Datum(round_length(network.farthest_in(*room, paths))));
    if (to == kNoElement) {
      walk.add("exit", legs.empty() ? Datum() : Datum::text_or_null(view[legs.back().element].name))
          .add("exit_id", legs.empty() ? Datum() : Datum(view[legs.back().element].id));
    }
    if (legs.empty()) unreachable.push_back(in_quotes(view[space].name) + (room == nullptr ? " (no shape)" : ""));
    walks.emplace_back(space, std::move(walk));
  }
  std::ranges::stable_sort(walks, std::greater<>(),
                           [](const auto& walk) { return walk.second["length_m"].number().value_or(-1); });
  if (walks.empty()) answer.note("No data recorded: the model has no rooms (IfcSpace) to walk through.");
  if (gross > 0) answer.note("Left out: {} lying on top of rooms.", counted(gross, "gross-area space"));
  if (!unreachable.empty()) {
    answer.note("Unreachable by the model's doors, open boundaries and stairs, and listed last: {}.",
                join_some(unreachable, 8));
  }
  answer.summary.set("rooms", walks.size())
      .set("unreachable", unreachable.size())
      .set("longest_m", walks.empty() ? Datum() : walks[0].second["length_m"]);
  std::vector<ElementId> listed;
  listed.reserve(walks.size());
  for (const auto& walk : walks) listed.push_back(walk.first);
  answer.list_elements(view, listed, [walks = std::move(walks)](size_t at, Datum& row) {
    for (const auto& [key, value] : *walks[at].second.members()) row.add(key, value);
  });
}

Answer run_route(const View& view, const Arguments& arguments) {
  require_shapes(view);
  const ElementId to = goal_named(view, arguments.text("to"));
  if (to == kNoElement) view.require_field("Derived.IsExternal", false);
  Answer answer;
  if (arguments.text("from").empty()) {
    every_walk(view, to, answer);
  } else {
    one_walk(view, room_named(view, arguments.text("from")), to, answer);
  }
  note_assumptions(view, to == kNoElement, answer);
  return answer;
}

}  // namespace

Primitive route() {
  return {.name = "route",
          .description = "The shortest walk between rooms or to an exit: length, rooms, doors and stairs passed.",
          .example = "from=Boardroom",
          .parameters = {{.name = "from", .description = "Room id or name (every room, farthest first)"},
                         {.name = "to", .description = "Room (the nearest exit)"}},
          .run = run_route};
}

}  // namespace bimq
