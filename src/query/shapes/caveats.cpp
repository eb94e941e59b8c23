#include "query/shapes/caveats.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "query/preferred_quantity.hpp"
#include "query/shapes/facing.hpp"
#include "query/shapes/room_areas.hpp"
#include "query/shapes/sizes.hpp"
#include "query/shapes/wholes.hpp"
#include "query/tally.hpp"

namespace bimq {
namespace {

using geometry::Status;
using enum Figure::Needs;

// Several figures have the same caveat.
void note_once(Answer& answer, std::string text) {
  if (std::ranges::count(answer.notes, text) == 0) answer.notes.push_back(std::move(text));
}

std::string why_none(const View& view, const Figure& figure, ElementId element) {
  if (figure.listed_for != nullptr && !figure.listed_for(view[element]) && figure.needs != kMesh)
    return "not for its class";
  if (figure.needs == kStorey) return "nothing visible on or above the storey to measure by";
  const geometry::Quality quality = whole_measures(view, element).quality;
  if (quality.status == Status::kNone) return "no shape";
  if (figure.needs == kFacing && quality.status != Status::kUnsupported) return "no one side looks outdoors";
  if (quality.status >= Status::kOpen) return fmt::format("{}, {}", name_of(quality.status), quality.reason);
  return figure.needs == kRoomsWindows ? "a door or window has no shape" : "does not apply";
}

// Other answers give a room's stored area, which a reader would take for the one that the ratio divides by.
void note_divisor(const View& view, std::span<const ElementId> rooms, Answer& answer) {
  constexpr double kRounding = 0.01;
  Answer unheard;
  const std::vector<std::optional<Found>> stored =
      preferred_quantities(view, {.elements = {rooms.begin(), rooms.end()}}, kFloorArea, {}, unheard);
  const Figure& floor = *find_figure(kFloorArea.computed);
  size_t differing = 0;
  double widest = 0;
  std::string example;
  for (size_t at = 0; at < rooms.size(); ++at) {
    const std::optional<Found>& area = stored[at];
    if (!area) continue;
    const double measured = floor.of(view, rooms[at]).value_or(0);
    const double gap = std::abs(area->value.number().value_or(0) - measured) / measured;
    if (gap <= kRounding) continue;
    ++differing;
    if (gap <= widest) continue;
    widest = gap;
    example = fmt::format(" most in {} ({}): {} is {}, the shape's {} m2.", in_quotes(view[rooms[at]].name),
                          view[rooms[at]].id, area->label(), text_with_unit(area->value), measured);
  }
  std::string text = fmt::format("{} divides by the floor area of the shape, {}.", kWindowToFloorRatio, floor.field);
  if (differing > 0)
    text += fmt::format(" The stored area is over 1% from that in {},{}", counted(differing, "room"), example);
  note_once(answer, std::move(text));
}

}  // namespace

void note_caveats(const View& view, const Figure& figure, std::span<const ElementId> with,
                  std::span<const ElementId> without, Answer& answer) {
  const bool shows_status = !view.withholds("Geometry.Status", false) && !view.withholds("Geometry.Reason", false);
  if (!without.empty() && shows_status) {
    Tally reasons;
    for (const ElementId element : without) reasons.add(why_none(view, figure, element));
    answer.note("{} leaves out {}: {}.", figure.field, counted(without.size(), "element"), reasons.text(4));
  }
  if (figure.needs == kStorey || with.empty()) return;

  Tally doubts;
  size_t wholes = 0;
  size_t by_nearness = 0;
  size_t bent = 0;
  for (const ElementId element : with) {
    const geometry::Quality quality = whole_measures(view, element).quality;
    if (quality.status == Status::kApproximate || quality.status == Status::kUnsupported) doubts.add(quality.reason);
    if (view.measures(element).quality.status == Status::kNone) ++wholes;
    if (figure.needs == kRoomsWindows && room_areas(view, element).by_nearness) ++by_nearness;
    if (figure.needs == kMesh && is_wall(view[element]) && sizes_of(view, element).bent) ++bent;
  }
  if (!doubts.empty() && shows_status) note_once(answer, fmt::format("Not exact: {}.", doubts.text(3)));
  if (wholes > 0) {
    note_once(answer,
              fmt::format("Measured by its visible parts, having no shape of its own: {}.", counted(wholes, "whole")));
  }
  if (by_nearness > 0) {
    note_once(answer, fmt::format("In {}, doors and windows that no space boundary names were found by nearness.",
                                  counted(by_nearness, "room")));
  }
  if (figure.field == kWindowToFloorRatio) note_divisor(view, with, answer);
  if (bent > 0) {
    note_once(answer, fmt::format("Length, width and side areas are approximate on {}, measured as if unrolled.",
                                  counted(bent, "bent wall")));
  }
  if (figure.needs == kFacing && !has_true_north(view)) {
    note_once(answer, fmt::format("The file gives no true north{}: the y axis is taken as north.",
                                  view.policy() != nullptr ? ", or the policy withholds it" : ""));
  }
}

}  // namespace bimq
