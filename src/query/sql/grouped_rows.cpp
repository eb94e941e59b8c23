#include "query/sql/grouped_rows.hpp"

#include "query/sql/plan.hpp"

namespace bimq::sqlite {

GroupedRows::GroupedRows(Budget& budget, std::string_view order) : budget_(budget) {
  for (size_t at = 0; at < order.size(); at += 2) {
    terms_.push_back({.column = static_cast<size_t>(order[at + 1] - kFirstColumn),
                      .falling = static_cast<Direction>(order[at]) == Direction::kFalling});
  }
}

void GroupedRows::hold(size_t bytes) {
  budget_.hold(bytes);
  held_ += bytes;
}

void GroupedRows::add(Rows& rows, size_t row) {
  joined_.clear();
  for (const Term& term : terms_) {
    const Value key = rows.cell(row, term.column);
    const size_t size = key.kind() == Value::Kind::kText ? key.text().size() : SIZE_MAX;
    joined_.append(reinterpret_cast<const char*>(&size), sizeof size).append(key.text());
  }
  const auto [position, added] = positions_.try_emplace(joined_, groups_.size());
  if (added) {
    hold(2 * (sizeof(Group) + joined_.size() + (terms_.size() * sizeof(std::string))));
    Group& group = groups_.emplace_back();
    for (const Term& term : terms_) {
      const Value key = rows.cell(row, term.column);
      group.keys.push_back(key.kind() == Value::Kind::kText ? std::optional<std::string>(key.text()) : std::nullopt);
    }
  }
  hold(sizeof(Bookmark));
  groups_[position->second].rows.push_back(rows.bookmark(row));
}

void GroupedRows::sort() {
  positions_.clear();
  std::ranges::sort(groups_, [&](const Group& a, const Group& b) {
    for (size_t at = 0; at < terms_.size(); ++at) {
      if (const auto order = a.keys[at] <=> b.keys[at]; order != 0) return (order < 0) != terms_[at].falling;
    }
    return false;
  });
}

void GroupedRows::advance() {
  const std::vector<Bookmark>& rows = groups_[group_].rows;
  // A group's properties lie far apart.
  constexpr size_t kAhead = 8;
  if (row_ + kAhead < rows.size()) {
    __builtin_prefetch(rows[row_ + kAhead].set);
    __builtin_prefetch(rows[row_ + kAhead].property);
  }
  if (++row_ < rows.size()) return;
  row_ = 0;
  ++group_;
}

std::optional<Value> GroupedRows::key(size_t column) const {
  const auto term = std::ranges::find(terms_, column, &Term::column);
  if (term == terms_.end()) return std::nullopt;
  const std::optional<std::string>& key = groups_[group_].keys[term - terms_.begin()];
  return key ? Value::of_text(*key) : Value();
}

}  // namespace bimq::sqlite
