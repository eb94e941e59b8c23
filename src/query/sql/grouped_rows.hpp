#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "query/sql/table.hpp"

namespace bimq::sqlite {

// Rows in the very order that SQLite's sorter would give a GROUP BY: the groups by their keys, bytewise and NULL first,
// and a group's rows as they came. Only the groups are sorted, and a row is kept as a bookmark.
class GroupedRows {
 public:
  // `order` is the end of a plan.
  GroupedRows(Budget& budget, std::string_view order);
  GroupedRows(const GroupedRows&) = delete;
  GroupedRows& operator=(const GroupedRows&) = delete;
  ~GroupedRows() { budget_.grant(-static_cast<int64_t>(held_)); }

  void add(Rows& rows, size_t row);
  // Ends the adding, and goes to the first row.
  void sort();

  void advance();
  [[nodiscard]] bool at_end() const { return group_ >= groups_.size(); }
  [[nodiscard]] const Bookmark& bookmark() const { return groups_[group_].rows[row_]; }
  // Nothing unless the rows are grouped by that column.
  [[nodiscard]] std::optional<Value> key(size_t column) const;

 private:
  struct Term {
    size_t column = 0;
    bool falling = false;
  };
  struct Group {
    std::vector<std::optional<std::string>> keys;
    std::vector<Bookmark> rows;
  };

  void hold(size_t bytes);

  Budget& budget_;
  size_t held_ = 0;
  std::vector<Term> terms_;
  std::vector<Group> groups_;
  // In groups_, by all keys in one text. Boost's own hash of a text is slower.
  boost::unordered_flat_map<std::string, size_t, std::hash<std::string>> positions_;
  std::string joined_;
  size_t group_ = 0;
  size_t row_ = 0;
};

}  // namespace bimq::sqlite
