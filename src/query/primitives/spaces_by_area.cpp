#include "base/error.hpp"
#include "base/text.hpp"
#include "query/grouping.hpp"
#include "query/preferred_quantity.hpp"
#include "query/primitives/all.hpp"

namespace bimq {
namespace {

Answer run_spaces_by_area(const View& view, const Arguments& arguments) {
  const double least = arguments.number("min_m2").value_or(std::numeric_limits<double>::lowest());
  const double most = arguments.number("max_m2").value_or(std::numeric_limits<double>::max());
  if (least > most) throw usage_error("min_m2 ({}) is more than max_m2 ({})", least, most);
  Answer answer;
  const Selection spaces = select(view, arguments, answer, {.usual = "IfcSpace", .confined = true});
  const std::vector<std::optional<Found>> areas =
      preferred_quantities(view, spaces, kFloorArea, arguments.text("quantity"), answer);

  std::vector<ElementId> listed;
  std::vector<Found> listed_areas;
  std::vector<double> known;
  std::vector<std::string> without;
  Sum total;
  Tally bases;
  for (size_t at = 0; at < areas.size(); ++at) {
    const Element& space = view[spaces.elements[at]];
    const std::optional<Found>& area = areas[at];
    if (!area) {
      without.push_back(fmt::format("{} ({})", in_quotes(space.name), space.id));
      continue;
    }
    const double size = known.emplace_back(area->value.number().value_or(0));
    if (size < least || size > most) continue;
    listed.push_back(spaces.elements[at]);
    listed_areas.push_back(*area);
    total.add(size);
    bases.add(area->label());
  }

  if (!without.empty()) {
    answer.note("{} of {} {} no area, and may or may not be within the bounds: {}.", without.size(), spaces.described(),
                without.size() == 1 ? "has" : "have", join_some(without, 10));
  }
  if (listed.empty() && !known.empty()) {
    answer.note("No match: the areas of {} run from {} to {} m2.", counted(known.size(), "space"),
                std::ranges::min(known), std::ranges::max(known));
  }
  if (bases.size() > 1) answer.note("The areas are not all of one kind: {}.", bases.text(5));
  answer.summary.set("examined", spaces.elements.size())
      .set("without_area", without.size())
      .set("total_m2", listed.empty() ? Datum() : Datum(total.value()));
  answer.list_elements(view, listed, [&view, listed, found = std::move(listed_areas)](size_t at, Datum& row) {
    row.add("long_name", Datum::text_or_null(view[listed[at]].long_name))
        .add("area_m2", found[at].value.datum())
        .add("basis", found[at].label());
    cite_value(view, row, "match", found[at].place);
  });
  return answer;
}

}  // namespace

Primitive spaces_by_area() {
  using Kind = Parameter::Kind;
  return {
      .name = "spaces_by_area",
      .description =
          "Rooms with their floor area and its basis (NetFloorArea, else GrossFloorArea, else Area, else geometry), "
          "optionally within inclusive bounds. Notes name the rooms with no area.",
      .example = "max_m2=8",
      .parameters = {{.name = "min_m2", .kind = Kind::kNumber, .description = "Least area", .unit = "m2"},
                     {.name = "max_m2", .kind = Kind::kNumber, .description = "Greatest area", .unit = "m2"},
                     {.name = "quantity", .description = "The field to take as the area instead"}},
      .run = run_spaces_by_area,
      .filtered = true};
}

}  // namespace bimq
