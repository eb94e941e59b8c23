#include "query/fields/condition.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace bimq {
namespace {

using Outcome = Comparison::Outcome;

// The values at some positions: a range if they are all numbers in one unit, else samples.
std::string describe_values(const Column& column, std::span<const size_t> positions) {
  const std::string_view unit = column[positions[0]].found.value.unit();
  const auto value_at = [&](size_t at) { return column[at].found.value; };
  if (std::ranges::all_of(positions, [&](size_t at) { return value_at(at).number() && value_at(at).unit() == unit; })) {
    const auto [low, high] = std::ranges::minmax(positions, {}, [&](size_t at) { return value_at(at).number(); });
    return fmt::format("from {} to {}{}", text_with_unit(value_at(low)), text_with_unit(value_at(high)),
                       unit.empty() ? ", with no unit" : "");
  }
  Tally samples;
  for (const size_t at : positions) samples.add(in_quotes(text_with_unit(value_at(at))));
  return samples.text(6);
}

}  // namespace

Verdicts evaluate(const Condition& condition, Field field, const Selection& selection, Answer& answer) {
  std::vector<Outcome> outcomes(selection.elements.size(), Outcome::kNo);
  const auto choose = [&](size_t at, std::span<const Found> filled) -> const Found* {
    if (!condition.comparison) return filled.data();
    const Found* deciding = nullptr;
    outcomes[at] = Outcome::kIncomparable;
    for (const Found& found : filled) {
      if (const Outcome outcome = condition.comparison->test(found.value); outcome > outcomes[at]) {
        outcomes[at] = outcome;
        deciding = &found;
      }
    }
    return outcomes[at] == (condition.negated ? Outcome::kNo : Outcome::kYes) ? deciding : nullptr;
  };
  Verdicts verdicts{.column = Column(std::move(field), selection.elements, choose),
                    .by_absence = (condition.negated && !condition.comparison) != condition.inverted};
  const Column& column = verdicts.column;
  column.report(selection, answer);

  std::vector<size_t> incomparable;
  std::vector<size_t> failing;
  for (size_t at = 0; at < column.size(); ++at) {
    if (column[at].state != Column::State::kPassedOver) continue;
    (outcomes[at] == Outcome::kIncomparable ? incomparable : failing).push_back(at);
  }
  const std::string name = in_quotes(column.field().spelling());
  if (!incomparable.empty()) {
    answer.note("{} could not be compared on {}, which were {}. Their values: {}.", name,
                counted(incomparable.size(), "element"), condition.inverted ? "kept" : "left out",
                describe_values(column, incomparable));
  }
  if (!failing.empty() && column.count(Column::State::kChosen) == 0) {
    answer.note("No match: {} of {} have {}, but none passes the test. Their values: {}.", failing.size(),
                selection.described(), name, describe_values(column, failing));
  }
  if (verdicts.by_absence && !condition.comparison && column.size() > 0 &&
      column.count(Column::State::kChosen) == column.size()) {
    answer.note("All of {} have a value for {}.", selection.described(), name);
  }
  return verdicts;
}

}  // namespace bimq
