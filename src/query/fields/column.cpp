#include "query/fields/column.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>
#include <mutex>
#include <numeric>

#include "base/parallel.hpp"
#include "base/sorted.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/audit/swapped_sizes.hpp"
#include "query/fields/stored.hpp"
#include "query/shapes/caveats.hpp"

namespace bimq {
namespace {

// Below this, layouts do not repay their table.
constexpr size_t kManyElements = 64;

// Sorted, so that the same values in another order are one group.
Value as_one_list(std::span<const Found> values, ArenaWriter& writer) {
  std::vector<Value> items;
  for (const Found& found : values) items.push_back(found.value);
  std::ranges::sort(items, {}, &Value::text);
  drop_repeats(items);
  return items.size() == 1 ? items[0] : Value::of_items(Value::Kind::kList, writer.copy<Value>(items));
}

// Exporters round differently from set to set.
bool disagree(const Value& a, const Value& b) {
  if (!a.number() || !b.number()) return !(a == b);
  const double x = a.number().value_or(0);
  const double y = b.number().value_or(0);
  return std::abs(x - y) > 1e-4 * std::max(std::abs(x), std::abs(y));
}

void note_shapes(const Column& column, const Figure& figure, std::span<const ElementId> elements, Answer& answer) {
  std::vector<ElementId> with;
  std::vector<ElementId> without;
  for (size_t at = 0; at < column.size(); ++at) {
    if (column[at].chosen()) with.push_back(elements[at]);
    if (column[at].state == Column::State::kAbsent) without.push_back(elements[at]);
  }
  note_caveats(column.field().view(), figure, with, without, answer);
}

// Some exporters exchange a door's two sizes, and whoever reads one of them must hear of it.
void note_swapped_sizes(const Column& column, std::span<const ElementId> elements, Answer& answer) {
  Selection sized;
  for (size_t at = 0; at < column.size(); ++at) {
    const std::string_view name = column[at].found.name;
    if (name == "OverallWidth" || name == "OverallHeight") sized.elements.push_back(elements[at]);
  }
  if (sized.elements.empty()) return;
  for (const AuditFinding& finding : swapped_sizes(column.field().view(), sized)) {
    if (finding.elements.empty()) continue;
    answer.note("Doubtful sizes on {}: {}. `audit check=swapped_sizes` lists them.",
                counted(finding.elements.size(), "element"), finding.what);
  }
}

}  // namespace

Column::Column(Field field, std::span<const ElementId> elements, const Choose& choose)
    : field_(std::move(field)), cells_(elements.size()) {
  field_.load(elements);
  const bool many = field_.built_in() != nullptr && field_.built_in()->many;
  const bool by_layout = field_.built_in() == nullptr && elements.size() > kManyElements;
  const Layouts* layouts = by_layout ? &field_.view().derived<Layouts>() : nullptr;
  std::mutex mutex;
  parallel_for(elements.size(), 512, [&](size_t begin, size_t end) {
    std::vector<Found> values;
    FlawTally flaws;
    ArenaWriter writer(*lists_);
    boost::unordered_flat_set<uint64_t> lacking;
    for (size_t at = begin; at < end; ++at) {
      const uint64_t layout = by_layout ? layouts->of(field_.view(), elements[at]) : 0;
      if (lacking.contains(layout)) continue;
      field_.find(elements[at], values, flaws);
      if (values.empty() && by_layout) lacking.insert(layout);
      if (values.empty()) continue;
      Cell& cell = cells_[at] = {.found = values[0], .state = State::kUnfilled};
      const std::span<const Found> filled(values.begin(), std::ranges::find_if(values, &Found::unfilled));
      if (filled.empty()) continue;
      const Found* chosen = choose ? choose(at, filled) : filled.data();
      cell.state = chosen != nullptr ? State::kChosen : State::kPassedOver;
      if (chosen != nullptr) cell.found = *chosen;
      if (many && !choose) cell.found.value = as_one_list(filled, writer);
      cell.disputed = !many && std::ranges::any_of(
                                   filled, [&](const Found& other) { return disagree(other.value, cell.found.value); });
    }
    const std::scoped_lock lock(mutex);
    flaws_.add(flaws);
  });
}

const Found* Column::choose_number(size_t /*at*/, std::span<const Found> filled) {
  const auto found = std::ranges::find_if(filled, [](const Found& one) { return one.value.number().has_value(); });
  return found != filled.end() ? &*found : nullptr;
}

size_t Column::count(State state) const { return std::ranges::count(cells_, state, &Cell::state); }

Tally Column::sources() const {
  std::vector<size_t> all(size());
  std::iota(all.begin(), all.end(), 0);
  return sources(all);
}

Tally Column::sources(std::span<const size_t> positions) const {
  std::map<std::pair<const char*, const char*>, std::pair<const Found*, size_t>> counts;
  for (const size_t at : positions) {
    const Found& found = cells_[at].found;
    if (cells_[at].chosen())
      ++counts.try_emplace({found.set.data(), found.name.data()}, &found, 0).first->second.second;
  }
  Tally tally;
  for (const auto& [names, counted] : counts) tally.add(counted.first->label(), counted.second);
  return tally;
}

void Column::report(const Selection& selection, Answer& answer) const {
  const size_t absent = count(State::kAbsent);
  if (absent == size() && absent > 0) {
    std::vector<std::string> names = stored_names(field_.view(), selection.elements);
    const size_t stored = names.size();
    for (const BuiltIn& built_in : built_ins()) {
      if (&built_in != field_.built_in()) names.emplace_back(built_in.name);
    }
    const std::vector<std::string> near = nearest(field_.spelling(), names, 6);
    answer.note("No data recorded: none of {} has {}. {}", selection.described(), in_quotes(field_.spelling()),
                near.empty() ? fmt::format("None of their {} has a similar name.", counted(stored, "field"))
                             : fmt::format("The nearest names that they have: {}.", join(near)));
  } else if (const size_t without = absent + count(State::kUnfilled); without > 0) {
    answer.note("{}{} of {} {} no value for {}.", without == size() ? "No data recorded: " : "", without,
                selection.described(), without == 1 ? "has" : "have", in_quotes(field_.spelling()));
  }
  report_doubts(selection.elements, answer);
}

void Column::report_doubts(std::span<const ElementId> elements, Answer& answer) const {
  answer.flaws.add(flaws_);
  note_swapped_sizes(*this, elements, answer);
  Tally placeholders;
  for (const Cell& cell : cells_) {
    if (cell.state == State::kUnfilled) placeholders.add(in_quotes(plain_text(cell.found.value.datum())));
  }
  if (!placeholders.empty()) {
    answer.note("{} is unfilled on {}: a blank or placeholder counts as no data. Stored as: {}.",
                in_quotes(field_.spelling()), counted(placeholders.total(), "element"), placeholders.text(3));
  }

  if (const auto first = std::ranges::find_if(cells_, &Cell::disputed); first != cells_.end()) {
    const ElementId element = elements[first - cells_.begin()];
    std::vector<Found> values;
    FlawTally ignored;
    field_.find(element, values, ignored);
    std::vector<std::string> rivals;
    for (const Found& found : values) rivals.push_back(found.label() + "=" + in_quotes(text_with_unit(found.value)));
    answer.note(
        "{} has several values that disagree on {}, such as {}: {}. One was taken for each, standard sets "
        "first; write Set.Name to choose.",
        in_quotes(field_.spelling()), counted(std::ranges::count_if(cells_, &Cell::disputed), "element"),
        field_.view()[element].id, join_some(rivals, 4));
  }

  if (field_.built_in() != nullptr && field_.built_in()->computed()) {
    if (count(State::kChosen) > 0) answer.note("Computed, not stored: {}.", sources().text(5));
    const std::string_view name = field_.built_in()->name;
    if (const Figure* figure = find_figure(name == "Geometry.Facing" ? "Geometry.Azimuth" : name))
      note_shapes(*this, *figure, elements, answer);
  } else if (field_.built_in() != nullptr) {
    const size_t fallbacks = std::ranges::count_if(cells_, [](const Cell& cell) { return !cell.found.set.empty(); });
    if (fallbacks > 0)
      answer.note("ObjectType stands in as type_name on {} with no type.", counted(fallbacks, "element"));
  }
}

}  // namespace bimq
