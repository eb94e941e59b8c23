#pragma once

#include <map>
#include <string>
#include <vector>

#include "query/answer.hpp"

namespace bimq {

// Columns to put into every row of an answer, in time that grows only as their number does.
class AddedColumns {
 public:
  // One value for each row. It takes the place of a column of that name, here or in a row.
  void set(const std::string& name, Datum::List values);
  [[nodiscard]] bool has(const std::string& name) const { return positions_.contains(name); }

  void add_to(Answer& answer) &&;

 private:
  void fill(size_t at, Datum& row) const;

  std::vector<std::pair<std::string, Datum::List>> columns_;
  std::map<std::string, size_t> positions_;
};

}  // namespace bimq
