#include "query/audit/swapped_sizes.hpp"

#include <cmath>

#include "query/fields/column.hpp"

namespace bimq {

std::vector<AuditFinding> swapped_sizes(const View& view, const Selection& selection) {
  constexpr double kLowestDoor = 1.7;  // m
  constexpr double kTolerance = 0.005;
  std::vector<ElementId> fillers = selection.elements;
  std::erase_if(fillers, [&](ElementId id) { return !view[id].is_a("IfcDoor") && !view[id].is_a("IfcWindow"); });
  const auto sizes = [&](std::string_view name) {
    std::vector<double> numbers(fillers.size());
    if (view.withholds(name, false)) return numbers;
    const Column column(Field(view, name), fillers, Column::choose_number);
    for (size_t at = 0; at < numbers.size(); ++at) {
      if (column[at].chosen() && column[at].found.value.unit() == "m")
        numbers[at] = column[at].found.value.number().value_or(0);
    }
    return numbers;
  };
  const std::vector<double> width = sizes("Attributes.OverallWidth");
  const std::vector<double> height = sizes("Attributes.OverallHeight");
  const std::vector<double> other_width = sizes("Width");
  const std::vector<double> other_height = sizes("Height");
  std::vector<AuditFinding> findings = {
      {"OverallWidth and OverallHeight are the stored Height and Width, exchanged", {}},
      {"a door is too low to walk through, and as wide as a door is high: the two may be exchanged", {}}};
  for (size_t at = 0; at < fillers.size(); ++at) {
    const auto near = [](double a, double b) { return a > 0 && std::abs(a - b) < kTolerance; };
    if (!near(width[at], height[at]) && near(width[at], other_height[at]) && near(height[at], other_width[at])) {
      findings[0].elements.push_back(fillers[at]);
    } else if (view[fillers[at]].is_a("IfcDoor") && height[at] > 0 && height[at] < kLowestDoor &&
               width[at] >= kLowestDoor) {
      findings[1].elements.push_back(fillers[at]);
    }
  }
  return findings;
}

}  // namespace bimq
