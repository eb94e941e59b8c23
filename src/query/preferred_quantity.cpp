#include "query/preferred_quantity.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "query/shapes/wholes.hpp"

namespace bimq {

std::vector<std::optional<Found>> preferred_quantities(const View& view, const Selection& selection,
                                                       const QuantityKind& kind, std::string_view chosen,
                                                       Answer& answer) {
  // A bare number can be trusted only where the file's own unit is the SI one.
  const auto is_bare_si = [&](const Found& one) {
    return one.value.number() && one.value.unit().empty() &&
           view.origin_of(one.place.ref).file->units[kind.what].text() == kind.declared_unit;
  };
  const auto choose = [&](size_t, std::span<const Found> filled) -> const Found* {
    auto size = std::ranges::find_if(
        filled, [&](const Found& one) { return one.value.number() && one.value.unit() == kind.unit; });
    if (size == filled.end()) size = std::ranges::find_if(filled, is_bare_si);
    return size != filled.end() ? &*size : nullptr;
  };

  std::vector<std::optional<Found>> sizes(selection.elements.size());
  size_t bare = 0;
  std::vector<std::string_view> names = chosen.empty() ? split(kind.names, ' ') : std::vector{chosen};
  if (chosen.empty()) names.push_back(kind.computed);
  for (const std::string_view name : names) {
    if (chosen.empty() && view.withholds(name, false)) continue;
    std::vector<size_t> positions;
    Selection lacking{.label = selection.label};
    for (size_t at = 0; at < sizes.size(); ++at) {
      // A whole's volume from its parts' shapes would displace what the parts store, and their materials.
      const bool is_whole = name == kSolidVolume.computed && chosen.empty() &&
                            !view.links(Relation::kAggregates).from(selection.elements[at]).empty() &&
                            !shaped_parts(view, selection.elements[at]).empty();
      if (!sizes[at] && !is_whole) lacking.elements.push_back(selection.elements[positions.emplace_back(at)]);
    }
    const Column column(Field(view, name), lacking.elements, choose);
    for (size_t at = 0; at < column.size(); ++at) {
      if (!column[at].chosen()) continue;
      sizes[positions[at]] = column[at].found;
      if (column[at].found.value.unit().empty()) ++bare;
    }
    if (const size_t others = column.count(Column::State::kPassedOver)) {
      answer.note("{} is no {} in a known unit on {}.", in_quotes(name), kind.what, counted(others, "element"));
    }
    if (chosen.empty()) column.report_doubts(lacking.elements, answer);
    if (!chosen.empty()) column.report(lacking, answer);
  }
  if (bare > 0)
    answer.note("The {} of {} has no unit; the file's {} is assumed.", kind.what, counted(bare, "element"), kind.unit);
  return sizes;
}

}  // namespace bimq
