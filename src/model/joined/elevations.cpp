#include "model/joined/elevations.hpp"

#include <algorithm>

namespace bimq::joining {

bool has_odd_elevations(const Model& model) {
  // In metres. Wide enough for any building, and yet a thousandfold error falls outside.
  constexpr double kLeastRise = 0.1;
  constexpr double kGreatestRise = 100;
  std::vector<double> levels;
  for (ElementId id = 0; id < model.elements().size(); ++id) {
    const Element& element = model.elements()[id];
    if (!element.listed || !element.ifc_class->is("IfcBuildingStorey")) continue;
    if (const std::optional<double> level = model.elevation(id)) levels.push_back(*level);
  }
  std::ranges::sort(levels);
  const auto is_plausible = [](double low, double high) {
    return high - low >= kLeastRise && high - low < kGreatestRise;
  };
  return levels.size() > 1 && std::ranges::adjacent_find(levels, is_plausible) == levels.end();
}

std::optional<Member> elevation_giver(std::span<const Part> parts, std::span<const Member> records) {
  std::optional<Member> odd;
  for (const Member record : records) {
    if (!parts[record.part].model->elevation(record.element)) continue;
    if (!parts[record.part].odd_elevations) return record;
    if (!odd) odd = record;
  }
  return odd;
}

}  // namespace bimq::joining
