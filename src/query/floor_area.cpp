#include "query/floor_area.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace bimq {

std::vector<std::optional<Found>> floor_areas(const View& view, const Selection& spaces, std::string_view quantity,
                                              Answer& answer) {
  // A bare number can be trusted only where the file's own areas are in m2.
  const bool bare_is_square_metres = view.facts().units["area"].text() == "square metre";
  const auto choose = [&](size_t, std::span<const Found> filled) -> const Found* {
    auto area =
        std::ranges::find_if(filled, [](const Found& one) { return one.value.number() && one.value.unit() == "m2"; });
    if (area == filled.end() && bare_is_square_metres) {
      area =
          std::ranges::find_if(filled, [](const Found& one) { return one.value.number() && one.value.unit().empty(); });
    }
    return area != filled.end() ? &*area : nullptr;
  };

  std::vector<std::string_view> names = {"NetFloorArea", "GrossFloorArea", "Area"};
  if (!quantity.empty()) names = {quantity};
  std::vector<std::optional<Found>> areas(spaces.elements.size());
  size_t bare = 0;
  for (const std::string_view name : names) {
    if (quantity.empty() && view.withholds(name, false)) continue;
    std::vector<size_t> positions;
    Selection lacking{.label = spaces.label};
    for (size_t at = 0; at < areas.size(); ++at) {
      if (!areas[at]) lacking.elements.push_back(spaces.elements[positions.emplace_back(at)]);
    }
    const Column column(Field(view, name), lacking.elements, choose);
    for (size_t at = 0; at < column.size(); ++at) {
      if (!column[at].chosen()) continue;
      areas[positions[at]] = column[at].found;
      if (column[at].found.value.unit().empty()) ++bare;
    }
    if (const size_t others = column.count(Column::State::kPassedOver)) {
      answer.note("{} is not an area in a known unit on {}.", in_quotes(name), counted(others, "space"));
    }
    if (quantity.empty()) column.report_doubts(lacking.elements, answer);
    if (!quantity.empty()) column.report(lacking, answer);
  }
  if (bare > 0) answer.note("The area of {} has no unit; the file's m2 is assumed.", counted(bare, "space"));
  return areas;
}

}  // namespace bimq
