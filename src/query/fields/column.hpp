#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/arena.hpp"
#include "query/answer.hpp"
#include "query/fields/field.hpp"
#include "query/selection.hpp"
#include "query/tally.hpp"

namespace bimq {

// One field on a list of elements, with one value for each, and an account of where there was none.
class Column {
 public:
  // Given an element's position and its filled values, best first, says which to take; null for none of them.
  // Called from any thread.
  using Choose = std::function<const Found*(size_t at, std::span<const Found> filled)>;

  enum class State : uint8_t {
    kAbsent,
    kUnfilled,
    kPassedOver,  // It has values, but none was chosen.
    kChosen,
  };

  struct Cell {
    Found found;  // The chosen value, else the best that there is.
    State state = State::kAbsent;
    bool disputed = false;  // Another value of that name differs.

    [[nodiscard]] bool chosen() const { return state == State::kChosen; }
    // Null unless chosen.
    [[nodiscard]] Datum datum() const { return chosen() ? found.value.datum() : Datum(); }
  };

  // Without `choose` it takes the best value, or all of them as one list where the field has many.
  Column(Field field, std::span<const ElementId> elements, const Choose& choose = {});

  // Takes the best value that is a number.
  static const Found* choose_number(size_t at, std::span<const Found> filled);

  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] const Cell& operator[](size_t at) const { return cells_[at]; }
  [[nodiscard]] size_t size() const { return cells_.size(); }
  [[nodiscard]] size_t count(State state) const;
  // Where the chosen values came from.
  [[nodiscard]] Tally sources() const;
  [[nodiscard]] Tally sources(std::span<const size_t> positions) const;

  // Notes how many had no value, placeholders, disagreements and flaws, and near names if none had the field.
  void report(const Selection& selection, Answer& answer) const;
  // The same without the count, for a field that is only one of several to try.
  void report_doubts(std::span<const ElementId> elements, Answer& answer) const;

 private:
  Field field_;
  std::vector<Cell> cells_;
  FlawTally flaws_;
  std::shared_ptr<Arena> lists_ = std::make_shared<Arena>();
};

}  // namespace bimq
