#pragma once

#include <set>

#include "query/sql/table.hpp"

namespace bimq::sqlite {

// The constraints that SQLite describes wrongly to a virtual table, which must therefore leave them alone:
//
// - sqlite3_vtab_collation() says BINARY for an IN whose COLLATE is on the right, also where the IN was made of ORs.
// - Each column of (a, b) IN (SELECT ...) looks like a join, but is compared without the right side's affinity.
//
// Only the statement's text tells where that may be so. It errs on the side of a scan.
class BlindSpots {
 public:
  BlindSpots(std::string_view query, const Tables& tables);

  [[nodiscard]] bool hides_lists() const { return collates_; }
  [[nodiscard]] bool hides_join_on(std::string_view column) const;

 private:
  bool collates_ = false;
  std::set<std::string, std::less<>> in_row_values_;
  bool has_alias_ = false;  // In a row value. It may stand for any column.
};

}  // namespace bimq::sqlite
