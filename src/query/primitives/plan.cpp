#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"
#include "query/plan/draw.hpp"
#include "query/preferred_quantity.hpp"
#include "query/primitives/all.hpp"
#include "query/spatial/walk.hpp"

namespace bimq {
namespace {

using Elements = std::vector<ElementId>;

constexpr double kUsualHeight = 1.2;

// With none named, the lowest that holds most of the `subjects`.
Elements storeys_to_draw(const View& view, const Arguments& arguments, const Elements& subjects, Answer& answer) {
  if (arguments.has("storey")) return storeys_named(view, arguments.text("storey"));
  Elements all = view.of_class("IfcBuildingStorey");
  if (all.empty()) throw usage_error("the model has no storey to draw");
  sort_by_elevation(view, all);
  std::map<ElementId, size_t> counts;
  for (const ElementId subject : subjects) ++counts[view[subject].storey];
  const ElementId best = std::ranges::max(all, {}, [&](ElementId storey) { return counts[storey]; });
  if (all.size() > 1)
    answer.note("No storey was named, so {} is drawn, of {}.", in_quotes(view[best].name), all.size());
  return {best};
}

Elements rooms_at(const View& view, Elements rooms, const geometry::Vec3& foot) {
  const geometry::Vec3 knee = foot + geometry::Vec3(0, 0, 0.5);
  view.load_measures(rooms);
  std::erase_if(rooms, [&](ElementId room) { return !plans::box_of(view, room).meets({knee, knee}, 0); });
  return rooms;
}

// Gives each room's area_m2 and basis.
Datum::List label_rooms(const View& view, const Selection& rooms, plans::Plan& plan, Answer& answer) {
  const std::vector<std::optional<Found>> found = preferred_quantities(view, rooms, kFloorArea, {}, answer);
  Datum::List areas;
  size_t measured = 0;
  for (size_t at = 0; at < found.size(); ++at) {
    const std::optional<Found>& stated = found[at];
    std::optional<double> area = stated ? stated->value.number() : std::nullopt;
    Datum basis = stated ? Datum(stated->label()) : Datum();
    if (!area && !plan.cut.rooms[at].rings.empty() && !view.withholds("Geometry.FloorArea", false)) {
      area = round_significant(plan.cut.rooms[at].area(), 6);
      basis = "outline";
    }
    const bool computed = area && (!stated || stated->origin == Found::Origin::kComputed);
    measured += computed ? 1 : 0;
    const Element& room = view[rooms.elements[at]];
    // Where one of the two names repeats the other, the longer says it all.
    const bool repeats = room.name.starts_with(room.long_name);
    const bool both = !repeats && !room.name.empty() && !room.long_name.ends_with(" " + std::string(room.name));
    plan.labels.push_back({.name = plans::shortened(repeats ? room.name : room.long_name, 60),
                           .number = both ? plans::shortened(room.name, 30) : "",
                           .area = area ? fmt::format("{:.1f} m²{}", *area, computed ? "*" : "") : ""});
    areas.push_back(Datum::object().set("area_m2", area).set("basis", basis));
  }
  if (measured > 0) {
    answer.note("The area of {} is measured from the shape, and marked *.", counted(measured, "room"));
    plan.subtitle += " · * area measured from the shape";
  }
  return areas;
}

void add_route(const std::vector<geometry::Vec3>& points, plans::Plan& plan, Answer& answer) {
  const auto here = [&](const geometry::Vec3& point) { return std::abs(point.z - plan.cut.floor.value_or(0)) < 1.0; };
  for (size_t at = 0; at < points.size(); ++at) {
    if (!here(points[at])) continue;
    if (at == 0 || !here(points[at - 1])) plan.route.emplace_back();
    plan.route.back().emplace_back(points[at]);
  }
  if (points.empty()) answer.note("No route was found, so none is drawn; `route` says why.");
  if (!std::ranges::all_of(points, here)) answer.note("Only this storey's part of the route is drawn.");
}

void note_gaps(const plans::Plan& plan, Answer& answer) {
  const plans::Cut& cut = plan.cut;
  if (!cut.floor) answer.note("No room, wall, column, door, window or stair on this storey has a shape to draw.");
  if (const size_t shapeless = std::ranges::count_if(cut.rooms, &plans::Figure::empty))
    answer.note("Not drawn, for want of a shape: {}.", counted(shapeless, "room"));
  if (cut.matches_without_shape > 0)
    answer.note("Not highlighted, for want of a shape: {}.", counted(cut.matches_without_shape, "element"));
  if (cut.unbuilt > 0) answer.note("{} could not be built in full; `measure` says why.", counted(cut.unbuilt, "shape"));
  if (!plan.true_north) answer.note("No true north is given: the arrow shows project north, the model's y axis.");
}

std::optional<plans::Vec2> true_north(const View& view) {
  const Datum north = view.georeference()["true_north"];
  if (north.items() == nullptr || north.items()->size() != 2) return std::nullopt;
  return plans::Vec2(north.items()->front().number().value_or(0), north.items()->back().number().value_or(1));
}

Answer run_plan(const View& view, const Arguments& arguments) {
  view.require_field("Geometry.Box", false);
  const double height = arguments.number("height").value_or(kUsualHeight);
  if (height <= 0 || height > 100) throw usage_error("height must be above 0 and at most 100 m, not {}", height);
  if (arguments.has("to") && !arguments.has("from"))
    throw usage_error("to needs from, the room where the route starts");

  Answer answer;
  const bool filtered = std::ranges::any_of(std::array{"type", "where", "name_contains", "predefined_type"},
                                            [&](const char* filter) { return arguments.has(filter); });
  if (filtered && arguments.has("ids")) throw usage_error("highlight by ids or by filters, not both");
  const bool highlights = filtered || arguments.has("ids");
  Selection matches = filtered ? select(view, arguments, answer) : Selection{.label = "Marked"};
  if (arguments.has("ids")) matches.elements = elements_with_ids(view, arguments.list("ids"), answer);
  Selection rooms{.elements = view.of_class("IfcSpace"), .label = "IfcSpace on the storey"};
  std::vector<geometry::Vec3> walk;
  if (arguments.has("from")) walk = walk_points(view, arguments.text("from"), arguments.text("to"));
  const Elements& subjects = highlights ? matches.elements : rooms.elements;
  const Elements storeys =
      storeys_to_draw(view, arguments, walk.empty() ? subjects : rooms_at(view, rooms.elements, walk[0]), answer);
  const auto elsewhere = [&](ElementId element) { return !std::ranges::binary_search(storeys, view[element].storey); };
  std::erase_if(rooms.elements, elsewhere);
  std::erase_if(matches.elements, elsewhere);
  if (!highlights && storeys.size() > 1) answer.note("{} storeys have this name; an id picks one.", storeys.size());

  const Element& storey = view[storeys[0]];
  plans::Plan plan{.title = plans::shortened(storey.name.empty() ? storey.id : storey.name, 80),
                   .subtitle = fmt::format("Floor plan, cut {:g} m above the floor", height),
                   .cut = plans::cut_storey(view, {storeys, rooms.elements, matches.elements, height}),
                   .true_north = true_north(view)};
  if (const std::string_view building = view.name_of(storey.parent); !building.empty())
    plan.subtitle.insert(0, plans::shortened(building, 60) + " · ");
  Datum::List columns = label_rooms(view, rooms, plan, answer);
  if (arguments.has("color_by")) {
    const Column column(Field(view, arguments.text("color_by")), rooms.elements);
    column.report(rooms, answer);
    plan.colouring = plans::colour_by(column);
    plan.coloured_by = arguments.text("color_by");
    for (size_t at = 0; at < columns.size(); ++at) columns[at].set("value", column[at].datum());
  }
  if (highlights) plan.matches = fmt::format("{} ({})", plans::shortened(matches.label, 68), matches.elements.size());
  if (arguments.has("from")) {
    add_route(walk, plan, answer);
    plan.route_name =
        fmt::format("Route from {} to {}", arguments.text("from"), arguments.has("to") ? arguments.text("to") : "exit");
  }
  note_gaps(plan, answer);

  plans::Drawn drawn = plans::draw(std::move(plan));
  if (drawn.unlabelled > 0) answer.note("Too small for a label: {}.", counted(drawn.unlabelled, "room"));
  answer.summary.set("storey", Datum::text_or_null(storey.name))
      .set("rooms", rooms.elements.size())
      .set("highlighted", matches.elements.size());
  answer.drawing = std::move(drawn.drawing);

  Elements listed = rooms.elements;
  listed.insert(listed.end(), matches.elements.begin(), matches.elements.end());
  sort_unique(listed);
  Datum blank = Datum::object().set("area_m2", Datum()).set("basis", Datum());
  if (arguments.has("color_by")) blank.set("value", Datum());
  answer.list_elements(view, listed, [=, &view](size_t at, Datum& row) {
    const auto room = std::ranges::lower_bound(rooms.elements, listed[at]);
    const bool is_room = room != rooms.elements.end() && *room == listed[at];
    row.add("long_name", Datum::text_or_null(view[listed[at]].long_name));
    for (const auto& [key, value] : *(is_room ? columns[room - rooms.elements.begin()] : blank).members())
      row.add(key, value);
    row.add("highlighted", std::ranges::binary_search(matches.elements, listed[at]));
  });
  return answer;
}

}  // namespace

Primitive plan() {
  return {.name = "plan",
          .description = "A picture of a storey's floor plan. Other filters highlight their matches.",
          .example = "storey='Level 1' color_by=NetFloorArea",
          .parameters =
              {{.name = "color_by", .description = "A field to colour rooms by"},
               {.name = "ids", .kind = Parameter::Kind::kList, .description = "To highlight"},
               {.name = "from", .description = "Draws a route from this room"},
               {.name = "to", .description = "To this room (the nearest exit)"},
               {.name = "height", .kind = Parameter::Kind::kNumber, .description = "Of the cut (1.2)", .unit = "m"}},
          .run = run_plan,
          .filtered = true};
}

}  // namespace bimq
