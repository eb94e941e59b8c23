#pragma once

#include <optional>
#include <span>
#include <vector>

#include "query/fields/column.hpp"

// The grouping core behind every aggregate.
namespace bimq {

// Adds without losing the small terms, so that a total of many rounds cleanly.
class Sum {
 public:
  void add(double term);
  [[nodiscard]] double value() const;

 private:
  double sum_ = 0;
  double lost_ = 0;
};

struct Group {
  std::vector<size_t> members;  // Positions in the selection. The first has the group's keys.
};

// Puts each position of the selection in exactly one group: by falling count, then by key. Having no value is a key
// like any other, and types that share a name stay apart unless `by_name_only`.
std::vector<Group> group_by(const View& view, const Selection& selection, std::span<const Column> keys,
                            bool by_name_only = false);

// A group's keys, each under its field's name, then its count.
Datum group_row(const View& view, const Selection& selection, std::span<const Column> keys, const Group& group);
std::vector<ElementId> group_members(const Selection& selection, const Group& group);
Datum group_examples(const View& view, const Selection& selection, const Group& group);

struct Statistics {
  size_t with_value = 0;
  size_t parts_left_out = 0;  // Their whole is in the group and has a value too.
  std::optional<double> sum;
  std::optional<double> mean;
  std::optional<double> min;
  std::optional<double> max;
  double sum_with_parts = 0;
};

// A field's numbers over a selection, in the one unit that most of them have.
class Measure {
 public:
  Measure(const View& view, const Selection& selection, Field field);

  [[nodiscard]] const Column& column() const { return column_; }
  [[nodiscard]] std::string_view unit() const { return unit_; }
  [[nodiscard]] bool has_several_sources() const { return several_sources_; }
  [[nodiscard]] std::optional<double> at(size_t position) const;
  // `members` are in rising order.
  [[nodiscard]] Statistics over(std::span<const size_t> members) const;
  [[nodiscard]] Statistics overall() const;

  // Notes what had no value, was no number, had another unit or would have counted twice.
  void report(Answer& answer) const;

 private:
  void find_wholes(const View& view);

  const Selection& selection_;
  Column column_;
  std::string_view unit_;
  bool several_sources_ = column_.sources().size() > 1;
  std::vector<size_t> wholes_;  // For each position, that of the nearest whole with a value, or kNoWhole.
};

}  // namespace bimq
