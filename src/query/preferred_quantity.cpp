#include "query/preferred_quantity.hpp"

#include <algorithm>

#include "base/sorted.hpp"
#include "base/text.hpp"
#include "query/audit/gross_errors.hpp"
#include "query/audit/misread_units.hpp"
#include "query/grouping.hpp"
#include "query/shapes/wholes.hpp"

namespace bimq {
namespace {

// Its volume would displace what the parts store, and their materials.
bool yields_to_parts(const View& view, ElementId element) {
  return std::ranges::any_of(shaped_parts(view, element), [&](ElementId id) { return !view.materials(id).empty(); });
}

// Gives each element a size, from one field after another.
class SizeFinder {
 public:
  SizeFinder(const View& view, const Selection& selection, const QuantityKind& kind, Answer& answer)
      : view_(view), selection_(selection), kind_(kind), answer_(answer), sizes_(selection.elements.size()) {}

  void take_named(std::string_view name) {
    const Column column = read(name, lacking());
    column.report(selection_, answer_);
    find_misread_units(column, answer_);
  }

  void take_stored(std::string_view name) {
    if (view_.withholds(name, false)) return;
    const std::vector<size_t> positions = lacking();
    const Column column = read(name, positions);
    column.report_doubts(elements_at(positions), answer_);
    for (const MisreadUnit& unit : find_misread_units(column, answer_)) {
      for (const size_t at : unit.positions) wrong_.push_back(positions[at]);
    }
  }

  void drop_wrong_ones() {
    find_gross_errors();
    if (wrong_.empty()) return;
    const size_t first = std::ranges::min(wrong_);
    const Found example = sizes_[first].value_or(Found());
    answer_.note(
        "The stored {} of {} cannot be right, and was not used; a shape's stands in where there is one. {} of "
        "{} reads as {}.",
        kind_.what, counted(wrong_.size(), "element"), example.label(), view_[selection_.elements[first]].id,
        text_with_unit(example.value));
    for (const size_t at : wrong_) sizes_[at].reset();
  }

  void take_computed() {
    if (view_.withholds(kind_.computed, false)) return;
    std::vector<size_t> positions = lacking();
    if (kind_.of_material) {
      load_shapes(view_, elements_at(positions));
      std::erase_if(positions, [&](size_t at) { return yields_to_parts(view_, selection_.elements[at]); });
    }
    read(kind_.computed, positions).report_doubts(elements_at(positions), answer_);
  }

  std::vector<std::optional<Found>> finish() && {
    const auto is_bare = [](const std::optional<Found>& size) { return size && size->value.unit().empty(); };
    if (const size_t bare = std::ranges::count_if(sizes_, is_bare)) {
      answer_.note("The {} of {} has no unit; the file's {} is assumed.", kind_.what, counted(bare, "element"),
                   kind_.unit);
    }
    return std::move(sizes_);
  }

 private:
  [[nodiscard]] std::vector<size_t> lacking() const {
    std::vector<size_t> positions;
    for (size_t at = 0; at < sizes_.size(); ++at) {
      if (!sizes_[at]) positions.push_back(at);
    }
    return positions;
  }

  [[nodiscard]] std::vector<ElementId> elements_at(std::span<const size_t> positions) const {
    return group_members(selection_, {.members = {positions.begin(), positions.end()}});
  }

  [[nodiscard]] const Found* choose(std::span<const Found> filled) const {
    const auto has_unit = [&](const Found& one) { return one.value.number() && one.value.unit() == kind_.unit; };
    // A bare number can be trusted only where the file's own unit is the SI one.
    const auto is_bare_si = [&](const Found& one) {
      return one.value.number() && one.value.unit().empty() &&
             view_.origin_of(one.place.ref).file->units[kind_.what].text() == kind_.declared_unit;
    };
    auto size = std::ranges::find_if(filled, has_unit);
    if (size == filled.end()) size = std::ranges::find_if(filled, is_bare_si);
    return size != filled.end() ? &*size : nullptr;
  }

  Column read(std::string_view name, std::span<const size_t> positions) {
    Column column(Field(view_, name), elements_at(positions),
                  [this](size_t, std::span<const Found> filled) { return choose(filled); });
    for (size_t at = 0; at < column.size(); ++at) {
      if (column[at].chosen()) sizes_[positions[at]] = column[at].found;
    }
    if (const size_t others = column.count(Column::State::kPassedOver))
      answer_.note("{} is no {} in a known unit on {}.", in_quotes(name), kind_.what, counted(others, "element"));
    return column;
  }

  void find_gross_errors() {
    std::vector<size_t> doubted;
    for (size_t at = 0; at < sizes_.size(); ++at) {
      const std::optional<Found>& size = sizes_[at];
      if (size && (kind_.of_material || size->value.unit().empty() || size->flaws.has(Flaw::kAssumedUnit)))
        doubted.push_back(at);
    }
    const Figure& figure = *find_figure(kind_.computed);
    if (!doubted.empty() && !view_.withholds(figure.field, false)) figure.load(view_, elements_at(doubted));
    for (const size_t at : doubted) {
      const double stored = sizes_[at].value_or(Found()).value.number().value_or(0);
      if (is_grossly_wrong(view_, selection_.elements[at], stored, figure)) wrong_.push_back(at);
    }
    sort_unique(wrong_);
  }

  const View& view_;
  const Selection& selection_;
  const QuantityKind& kind_;
  Answer& answer_;
  std::vector<std::optional<Found>> sizes_;
  std::vector<size_t> wrong_;  // Positions whose stored size cannot be right.
};

}  // namespace

std::vector<std::optional<Found>> preferred_quantities(const View& view, const Selection& selection,
                                                       const QuantityKind& kind, std::string_view chosen,
                                                       Answer& answer) {
  SizeFinder finder(view, selection, kind, answer);
  if (chosen.empty()) {
    for (const std::string_view name : split(kind.names, ' ')) finder.take_stored(name);
    finder.drop_wrong_ones();
    finder.take_computed();
  } else {
    finder.take_named(chosen);
  }
  return std::move(finder).finish();
}

}  // namespace bimq
