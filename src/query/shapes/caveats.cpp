#include "query/shapes/caveats.hpp"

#include <algorithm>

#include "base/text.hpp"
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
