#include "query/sum_caveats.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/audit/gross_errors.hpp"
#include "query/audit/misread_units.hpp"
#include "query/mixed_materials.hpp"

namespace bimq {
namespace {

std::string sum_text(const Measure& measure, std::span<const size_t> positions, double scale = 1) {
  const double sum = round_significant(measure.over(positions).sum.value_or(0) * scale, 6);
  return std::string(trim(fmt::format("{} {}", format_real(sum), measure.unit())));
}

bool note_misread_sums(const Measure& measure, Answer& answer) {
  const std::vector<MisreadUnit> misread = find_misread_units(measure.column(), answer);
  for (const MisreadUnit& unit : misread) {
    if (!measure.at(unit.positions[0])) continue;
    answer.note("The figures are as stored. Read as {}, those values of {} add up to {}.", unit.symbol,
                in_quotes(measure.column().field().spelling()), sum_text(measure, unit.positions, unit.scale));
  }
  return !misread.empty();
}

// Only a volume of unusual size has its shape built.
void note_absurd_volumes(const View& view, const Selection& selection, const Measure& measure, Answer& answer) {
  constexpr double kUnusualVolume = 5000;  // m3
  if (measure.unit() != "m3" || measure.column().field().built_in() != nullptr) return;
  const Figure& volume = *find_figure("Geometry.Volume");
  std::vector<size_t> absurd;
  for (size_t at = 0; at < selection.elements.size(); ++at) {
    const double stored = measure.at(at).value_or(0);
    if (stored > kUnusualVolume && is_physical(view[selection.elements[at]]) &&
        is_grossly_wrong(view, selection.elements[at], stored, volume)) {
      absurd.push_back(at);
    }
  }
  if (absurd.empty()) return;
  answer.note("{} is far too large to be right on {}, such as {}. They put {} into the sum.",
              in_quotes(measure.column().field().spelling()), counted(absurd.size(), "element"),
              view[selection.elements[absurd[0]]].id, sum_text(measure, absurd));
}

void note_voids(const View& view, const Selection& selection, const Measure& measure, Answer& answer) {
  std::vector<size_t> voids;
  Tally classes;
  bool has_solids = false;
  for (size_t at = 0; at < selection.elements.size(); ++at) {
    if (!measure.at(at)) continue;
    const Element& element = view[selection.elements[at]];
    if (is_physical(element)) {
      has_solids = true;
    } else if (element.is_a("IfcElement") || element.is_a("IfcSpatialElement")) {
      voids.push_back(at);
      classes.add(element.ifc_class->name);
    }
  }
  if (!has_solids || voids.empty()) return;
  answer.note(
      "{} of the sum of {} is from openings, rooms or the like, which are not material: {}. Leave a class out "
      "with where='!{}'.",
      sum_text(measure, voids), in_quotes(measure.column().field().spelling()), classes.text(4),
      classes.top(1)[0].first);
}

}  // namespace

void note_sum_caveats(const View& view, const Arguments& arguments, const Selection& selection, const Measure& measure,
                      Answer& answer) {
  if (!note_misread_sums(measure, answer)) note_absurd_volumes(view, selection, measure, answer);
  note_voids(view, selection, measure, answer);
  note_mixed_materials(view, arguments, selection, measure, answer);
}

}  // namespace bimq
