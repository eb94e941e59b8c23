#include "query/mixed_materials.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

bool is_volume_or_weight(const Measure& measure) {
  if (!measure.unit().empty()) return measure.unit() == "m3" || measure.unit() == "kg" || measure.unit() == "N";
  const std::string name = name_key(measure.column().field().spelling());
  return name.ends_with("volume") || name.ends_with("weight") || name.ends_with("mass");
}

}  // namespace

std::vector<size_t> with_several_materials(const View& view, const Selection& selection) {
  std::vector<size_t> positions;
  for (size_t at = 0; at < selection.elements.size(); ++at) {
    const MaterialParts parts = view.materials(selection.elements[at]);
    if (std::ranges::adjacent_find(parts, std::not_equal_to<>(), &MaterialPart::name) != parts.end())
      positions.push_back(at);
  }
  return positions;
}

void note_mixed_sum(const Arguments& arguments, std::string_view field, size_t count, double share,
                    std::string_view unit, Answer& answer) {
  if (count == 0) return;
  std::vector<std::string> keys = arguments.list("group_by");
  std::erase_if(keys, names_material);
  answer.note(
      "The sum of {} is of whole elements, not of one material: {}{}{} of it is from {} with several materials. For "
      "each material's own volume, call `materials{}` with the same filters.",
      in_quotes(field), format_real(round_significant(share, 6)), unit.empty() ? "" : " ", unit,
      counted(count, "element"), keys.empty() ? "" : " group_by=" + join(keys, ","));
}

void note_mixed_materials(const View& view, const Arguments& arguments, const Selection& selection,
                          const Measure& measure, Answer& answer) {
  if (!is_volume_or_weight(measure) || !goes_by_material(arguments)) return;
  const Statistics mixed = measure.over(with_several_materials(view, selection));
  note_mixed_sum(arguments, measure.column().field().spelling(), mixed.with_value - mixed.parts_left_out,
                 mixed.sum.value_or(0), measure.unit(), answer);
}

}  // namespace bimq
