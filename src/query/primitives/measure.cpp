#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/grouping.hpp"
#include "query/mixed_materials.hpp"
#include "query/primitives/all.hpp"
#include "query/selection.hpp"
#include "query/shapes/caveats.hpp"
#include "query/shapes/facing.hpp"
#include "query/shapes/wholes.hpp"

namespace bimq {
namespace {

// What each row has: the figures of the selection's classes, less what the policy withholds.
struct Columns {
  std::vector<const Figure*> figures;
  std::vector<const Figure*> box;
  bool facing = false;
  bool status = false;
  bool reason = false;
};

Columns columns_for(const View& view, std::span<const ElementId> elements) {
  const auto shows = [&](std::string_view field) { return !view.withholds(field, false); };
  Columns columns{.status = shows("Geometry.Status"), .reason = shows("Geometry.Reason")};
  for (const Figure& figure : figures()) {
    if (std::ranges::none_of(elements, [&](ElementId id) { return figure.is_listed(view[id]); })) continue;
    if (figure.needs == Figure::Needs::kFacing) columns.facing = shows("Geometry.Facing");
    if (shows(figure.field)) (figure.column.empty() ? columns.box : columns.figures).push_back(&figure);
  }
  if (columns.box.size() < 6) columns.box.clear();
  return columns;
}

// A whole that is measured by its parts would count them twice.
std::vector<bool> wholes_with_a_part(const View& view, std::span<const ElementId> elements) {
  std::vector<bool> repeats(view.capacity());
  for (const ElementId element : elements) {
    repeats[element] = std::ranges::any_of(shaped_parts(view, element),
                                           [&](ElementId part) { return std::ranges::binary_search(elements, part); });
  }
  return repeats;
}

void sum_up(const View& view, const Figure& figure, std::span<const ElementId> elements,
            const std::vector<bool>& repeats, Answer& answer) {
  std::vector<ElementId> listed;
  std::ranges::copy_if(elements, std::back_inserter(listed), [&](ElementId id) { return figure.is_listed(view[id]); });
  figure.load(view, listed);
  std::vector<ElementId> with;
  std::vector<ElementId> without;
  Sum sum;
  for (const ElementId element : listed) {
    const std::optional<double> number = figure.of(view, element);
    (number ? with : without).push_back(element);
    if (number && !repeats[element]) sum.add(*number);
  }
  // The other figures mostly lack for the same reasons as the volume.
  const bool explained = figure.column == "volume" || figure.needs > Figure::Needs::kMesh;
  note_caveats(view, figure, with, explained ? without : std::vector<ElementId>(), answer);
  if (!figure.adds_up) return;
  answer.summary.set(figure.column, Datum::object()
                                        .set("sum", with.empty() ? Datum() : Datum(round_significant(sum.value(), 6)))
                                        .set("unit", figure.type().unit)
                                        .set("left_out", without.size()));
}

void note_mixed_volume(const View& view, const Arguments& arguments, const Selection& selection, const Figure& figure,
                       const std::vector<bool>& repeats, Answer& answer) {
  if (figure.column != "volume" || !goes_by_material(arguments)) return;
  Sum sum;
  size_t count = 0;
  for (const size_t at : with_several_materials(view, selection)) {
    const std::optional<double> volume = figure.of(view, selection.elements[at]);
    if (!volume || repeats[selection.elements[at]]) continue;
    sum.add(*volume);
    ++count;
  }
  note_mixed_sum(arguments, figure.field, count, sum.value(), figure.type().unit, answer);
}

void add_figures(const View& view, ElementId element, const Columns& columns, Datum& row) {
  for (const Figure* figure : columns.figures)
    row.add(figure->column, figure->is_listed(view[element]) ? figure->of(view, element) : std::nullopt);
  if (columns.facing) {
    const std::optional<double> azimuth = azimuth_of(view, element);
    row.add("facing", azimuth ? Datum(compass_point(*azimuth)) : Datum());
  }
  const geometry::Measures measures = whole_measures(view, element);
  if (!columns.box.empty()) {
    Datum box = Datum::list();
    for (const Figure* corner : columns.box) box.push(corner->of(view, element));
    row.add("box", measures.box ? std::move(box) : Datum());
  }
  if (columns.status) row.add("status", name_of(measures.quality.status));
  if (columns.reason) row.add("reason", Datum::text_or_null(measures.quality.reason));
  if (const size_t parts = shaped_parts(view, element).size()) row.add("from_parts", parts);
}

Answer run_measure(const View& view, const Arguments& arguments) {
  Answer answer;
  const Selection selection = select(view, arguments, answer);
  const std::vector<ElementId>& elements = selection.elements;
  load_shapes(view, elements);
  const Columns columns = columns_for(view, elements);
  load_listed_figures(view, columns.figures, elements);
  const std::vector<bool> repeats = wholes_with_a_part(view, elements);
  answer.summary.set("count", elements.size());
  if (columns.status) {
    Tally statuses;
    for (const ElementId element : elements) statuses.add(name_of(whole_measures(view, element).quality.status));
    answer.summary.set("statuses", statuses.list("status", statuses.size()));
  }
  for (const Figure* figure : columns.figures) {
    sum_up(view, *figure, elements, repeats, answer);
    note_mixed_volume(view, arguments, selection, *figure, repeats, answer);
  }

  if (!elements.empty()) answer.note("Computed from shapes, not stored; in m, m2, m3 and rad.");
  if (const auto wholes = static_cast<size_t>(std::count(repeats.begin(), repeats.end(), true)))
    answer.note("The sums leave out {}, whose parts are counted.", counted(wholes, "whole"));
  const auto is_solid = [&](ElementId id) { return is_physical(view[id]); };
  if (std::ranges::any_of(elements, is_solid) && !std::ranges::all_of(elements, is_solid))
    answer.note("The sums mix physical elements with rooms, openings or the like; choose a type.");
  answer.list_elements(view, elements, [&view, elements, columns](size_t at, Datum& row) {
    add_figures(view, elements[at], columns, row);
  });
  return answer;
}

}  // namespace

Primitive measure() {
  return {.name = "measure",
          .description =
              "Sizes from shapes, with sums: volume, areas, length, box, facing, a room's floor, wall and window "
              "area, a storey's outline. Each is also a field, as Geometry.Volume.",
          .example = "type=IfcWall",
          .run = run_measure,
          .filtered = true};
}

}  // namespace bimq
