#include <algorithm>

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/class_filter.hpp"
#include "query/primitives/all.hpp"
#include "query/relations.hpp"
#include "query/selection.hpp"
#include "query/spatial/distances.hpp"
#include "query/spatial/shapes.hpp"
#include "query/tally.hpp"

namespace bimq {
namespace {

struct Finding {
  ElementId start;
  Reached reached;
};

Selection starts_of(const View& view, const Arguments& arguments, Answer& answer) {
  const auto is_given = [&](const Parameter& filter) { return arguments.has(filter.name); };
  const bool filtered = std::ranges::any_of(filter_parameters(), is_given);
  if (!arguments.has("ids") && !filtered)
    throw usage_error("say where to start: ids, or a filter such as type=IfcDoor");
  Selection starts = filtered ? select(view, arguments, answer) : Selection{.label = "given by id"};
  if (!arguments.has("ids")) return starts;
  std::vector<ElementId> given = elements_with_ids(view, arguments.list("ids"), answer);
  if (filtered)
    std::erase_if(given, [&](ElementId element) { return !std::ranges::binary_search(starts.elements, element); });
  starts.elements = std::move(given);
  return starts;
}

// A door joins two rooms at most, so a third is the exporter's mistake.
bool has_spurious_rooms(const View& view, ElementId start, std::span<const Reached> reached) {
  return view[start].is_a("IfcDoor") && std::ranges::count_if(reached, [](const Reached& one) {
                                          return one.depth == 1 && one.way->name == "spaces";
                                        }) > 2;
}

void note_nothing_found(const View& view, const Selection& starts, size_t without, Answer& answer) {
  if (without == 0) return;
  if (without < starts.elements.size())
    return answer.note("{} of {} have no such relation.", without, starts.described());
  Tally others;
  for (const ElementId start : starts.elements) {
    for (const Way& way : ways()) {
      if (!way.derived && !neighbours(view, start, way).empty()) others.add(way.name);
    }
  }
  answer.note("No data recorded: none of {} has such a relation. {}", starts.described(),
              others.empty() ? "They have no other." : "They have: " + others.text(12) + ".");
}

void note_derivation(const View& view, std::span<const Way* const> chosen, bool found_none, Answer& answer) {
  if (std::ranges::any_of(chosen, &Way::derived)) {
    answer.note("Rows with derived=true are worked out from shapes, and not stated in the file.{}",
                hides_elements(view) ? " Only visible elements are used, so there may be more." : "");
  } else if (found_none && std::ranges::any_of(chosen, [](const Way* way) {
               return way->name == "spaces" || way->name == "boundaries" || way->name == "contents";
             })) {
    answer.note("relation=room and relation=room_contents can work it out from shapes.");
  }
}

Answer nearest_ones(const View& view, const Arguments& arguments) {
  if (arguments.list("relation").size() > 1) throw usage_error("relation=nearest goes with no other relation");
  if (!arguments.has("to_ids") && !arguments.has("to_type")) throw usage_error("say nearest what: to_type or to_ids");
  Answer answer;
  const Selection starts = starts_of(view, arguments, answer);
  const std::vector<std::string> classes = arguments.list("to_type");
  const ClassFilter wanted(view, classes, true);
  std::vector<ElementId> targets =
      arguments.has("to_ids") ? elements_with_ids(view, arguments.list("to_ids"), answer) : wanted.select(answer);
  std::erase_if(targets, [&](ElementId target) { return !classes.empty() && !wanted.matches(target); });
  const Distances distances(view, std::move(targets));
  std::vector<ElementId> listed;
  std::vector<std::pair<ElementId, double>> gaps;
  for (const ElementId start : starts.elements) {
    if (const std::optional<Distances::Gap> gap = distances.nearest_to(start)) {
      listed.push_back(gap->element);
      gaps.emplace_back(start, gap->metres);
    }
  }
  answer.note("Derived from geometry: the straight distance between the closest points of two shapes, through walls.");
  if (const size_t without = starts.elements.size() - listed.size(); without > 0)
    answer.note("{} of {} have no shape, or nothing to measure to.", without, starts.described());
  if (distances.without_shape() > 0)
    answer.note("Left out: {} with no shape.", counted(distances.without_shape(), "target"));
  answer.summary.set("starts", starts.elements.size());
  answer.list_elements(view, listed, [&view, gaps = std::move(gaps)](size_t at, Datum& row) {
    const auto& [start, metres] = gaps[at];
    row.add("relation", "nearest").add("of_id", view[start].id).add("of_name", Datum::text_or_null(view[start].name));
    row.add("distance_m", metres).add("derived", true);
  });
  return answer;
}

// Unlike the ways, `nearest` needs targets, so ways_named() does not know it.
void require_known_relations(std::span<const std::string> names) {
  std::vector<std::string> known;
  for (const Way& way : ways()) known.emplace_back(way.name);
  known.emplace_back("nearest");
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0) fail_unknown("relation", name, known);
  }
}

Answer run_related(const View& view, const Arguments& arguments) {
  require_known_relations(arguments.list("relation"));
  if (std::ranges::count(arguments.list("relation"), "nearest") > 0) return nearest_ones(view, arguments);
  if (arguments.has("to_ids")) throw usage_error("to_ids goes with relation=nearest");
  const std::vector<const Way*> chosen = ways_named(arguments.list("relation"));
  const std::vector<std::string> wanted = arguments.list("to_type");
  const ClassFilter targets(view, wanted, true);
  Answer answer;
  const Selection starts = starts_of(view, arguments, answer);

  std::vector<Finding> findings;
  std::vector<std::string> spurious;
  size_t without = 0;
  size_t walked = 0;
  for (const ElementId start : starts.elements) {
    Activity::checkpoint();
    std::vector<Reached> reached = walk(view, start, chosen, arguments.count("depth", 1));
    walked += reached.size();
    if (walked > limits::kMaxRows) {
      throw usage_error("this reaches more than {} elements; start from fewer, or name a relation or a smaller depth",
                        limits::kMaxRows);
    }
    if (has_spurious_rooms(view, start, reached)) spurious.emplace_back(view[start].id);
    std::erase_if(reached,
                  [&](const Reached& one) { return !wanted.empty() && !targets.matches(one.neighbour.element); });
    if (reached.empty()) ++without;
    for (const Reached& one : reached) findings.push_back({start, one});
  }
  note_nothing_found(view, starts, without, answer);
  note_derivation(view, chosen, findings.empty() && arguments.has("relation"), answer);
  if (!spurious.empty()) {
    answer.note("A door joins at most two rooms, but the file's boundaries link more to: {}.", join_some(spurious, 5));
  }

  std::vector<ElementId> listed;
  Tally relations;
  Tally classes;
  std::vector<bool> seen(view.capacity());
  for (const auto& [start, reached] : findings) {
    const ElementId element = listed.emplace_back(reached.neighbour.element);
    relations.add(reached.way->name);
    if (!seen[element]) classes.add(view[element].ifc_class->name);
    seen[element] = true;
  }
  answer.summary.set("starts", starts.elements.size())
      .set("rows_by_relation", relations.list("relation", relations.size()))
      .set("distinct_elements", classes.total())
      .set("distinct_by_type", classes.list("type", classes.size()));
  answer.list_elements(view, listed, [&view, findings = std::move(findings)](size_t at, Datum& row) {
    const auto& [start, reached] = findings[at];
    if (const std::string_view name = view[reached.neighbour.element].long_name; !name.empty())
      row.add("long_name", name);
    row.add("relation", reached.way->name)
        .add("of_id", view[start].id)
        .add("of_name", Datum::text_or_null(view[start].name));
    if (reached.depth > 1) row.add("depth", reached.depth);
    if (reached.neighbour.side != Link::Side::kUnstated) {
      row.add("side", reached.neighbour.side == Link::Side::kExternal ? "external" : "internal");
    }
    if (const ElementId door = reached.neighbour.door; door != kNoElement)
      row.add("door_id", view[door].id).add("door_name", Datum::text_or_null(view[door].name));
    if (reached.way->derived) row.add("derived", reached.neighbour.via.line == 0);
    cite_value(view, row, "match", reached.neighbour.via);
  });
  return answer;
}

}  // namespace

Primitive related() {
  using Kind = Parameter::Kind;
  return {.name = "related",
          .description =
              "Follows the file's relations from given or filtered elements: host, hosted, openings, whole, parts, "
              "type, occurrences, container, contents, referenced_in, boundaries (of a room), spaces (beside a door "
              "or wall), systems, serves, zones, groups, members, connected (by ports), ports, joined, coverings, "
              "covers. From shapes: room, room_contents (and boundaries), adjacent, through_door, outside_doors, "
              "nearest (with distance).",
          .example = "where=Tag=D302 relation=spaces,host",
          .parameters = {{.name = "ids", .kind = Kind::kList, .description = "Where to start"},
                         {.name = "relation", .kind = Kind::kList, .description = "Which (all)"},
                         {.name = "depth", .kind = Kind::kCount, .description = "Steps (1)"},
                         {.name = "to_type", .kind = Kind::kList, .description = "List only these classes"},
                         {.name = "to_ids", .kind = Kind::kList, .description = "For nearest"}},
          .run = run_related,
          .filtered = true};
}

}  // namespace bimq
