#include "query/plan/colours.hpp"

#include <algorithm>
#include <map>

#include "base/numbers.hpp"

namespace bimq::plans {
namespace {

// Pale enough to write on.
constexpr auto kHues =
    std::to_array<std::string_view>({"#a9cce8", "#fbd9a0", "#b5dfb0", "#d3c0e6", "#f5b8c4", "#9fdcd6", "#f3f0a4",
                                     "#d6bda6", "#c3cf8a", "#b0b7ee", "#f2c9f0"});
constexpr auto kShades = std::to_array<std::string_view>({"#fdfadb", "#e2f2c8", "#bfe5cf", "#a3d5e0", "#9fbfe8"});
constexpr std::string_view kOther = "#d0d3d6";
constexpr std::string_view kNoValue = "#f7f7f7";

using Members = std::vector<size_t>;

void paint(const Members& members, Swatch swatch, Colouring& colouring) {
  if (members.empty()) return;
  for (const size_t at : members) colouring.rooms[at] = swatch.colour;
  swatch.meaning += fmt::format(" ({})", members.size());
  colouring.legend.push_back(std::move(swatch));
}

// About as many distinct values in each range.
void paint_ranges(const std::map<double, Members>& numbers, std::string_view unit, Colouring& colouring) {
  auto next = numbers.begin();
  for (size_t shade = 0, done = 0; shade < kShades.size(); ++shade) {
    const double least = next->first;
    Members members;
    for (; done < numbers.size() * (shade + 1) / kShades.size(); ++done, ++next)
      members.insert(members.end(), next->second.begin(), next->second.end());
    std::string range = format_real(round_significant(least, 4));
    if (const double most = std::prev(next)->first; most > least)
      range += " – " + format_real(round_significant(most, 4));
    paint(members, {kShades.at(shade), unit.empty() ? range : fmt::format("{} {}", range, unit)}, colouring);
  }
}

void paint_values(const std::map<std::string, Members>& texts, Colouring& colouring) {
  std::vector<std::pair<std::string, Members>> values(texts.begin(), texts.end());
  std::ranges::stable_sort(values, std::greater(), [](const auto& value) { return value.second.size(); });
  Members others;
  for (size_t at = 0; at < values.size(); ++at) {
    const auto& [text, members] = values[at];
    if (at < kHues.size()) paint(members, {kHues.at(at), text}, colouring);
    if (at >= kHues.size()) others.insert(others.end(), members.begin(), members.end());
  }
  paint(others, {kOther, "other"}, colouring);
}

}  // namespace

Colouring colour_by(const Column& column) {
  std::map<std::string, Members> texts;
  std::map<double, Members> numbers;
  Members without;
  std::optional<std::string_view> unit;
  bool one_scale = true;
  for (size_t at = 0; at < column.size(); ++at) {
    const Value& value = column[at].found.value;
    (column[at].chosen() ? texts[text_with_unit(value)] : without).push_back(at);
    if (!column[at].chosen()) continue;
    if (!unit) unit = value.unit();
    one_scale = one_scale && value.number() && value.unit() == unit;
    numbers[value.number().value_or(0)].push_back(at);
  }
  Colouring colouring{.rooms = std::vector<std::string_view>(column.size())};
  if (one_scale && numbers.size() >= kShades.size()) {
    paint_ranges(numbers, unit == "m2" ? "m²" : unit.value_or(""), colouring);
  } else {
    paint_values(texts, colouring);
  }
  paint(without, {kNoValue, "no value"}, colouring);
  return colouring;
}

}  // namespace bimq::plans
