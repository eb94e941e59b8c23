#include "query/added_columns.hpp"

namespace bimq {

void AddedColumns::set(const std::string& name, Datum::List values) {
  const auto [position, added] = positions_.try_emplace(name, columns_.size());
  if (added) columns_.emplace_back(name, Datum::List());
  columns_[position->second].second = std::move(values);
}

void AddedColumns::fill(size_t at, Datum& row) const {
  std::vector<bool> placed(columns_.size());
  for (auto& [name, value] : *row.members()) {
    const auto position = positions_.find(name);
    if (position == positions_.end()) continue;
    value = columns_[position->second].second[at];
    placed[position->second] = true;
  }
  for (size_t column = 0; column < columns_.size(); ++column) {
    if (!placed[column]) row.add(columns_[column].first, columns_[column].second[at]);
  }
}

void AddedColumns::add_to(Answer& answer) && {
  if (columns_.empty()) return;
  answer.row = [row = std::move(answer.row), added = std::move(*this)](size_t at) {
    Datum made = row(at);
    added.fill(at, made);
    return made;
  };
}

}  // namespace bimq
