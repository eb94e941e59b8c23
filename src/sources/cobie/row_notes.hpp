#pragma once

#include <map>

#include "sources/cobie/tables.hpp"

namespace bimq::cobie {

// What was wrong with rows, as one note for each table and fault.
class RowNotes {
 public:
  // `what` is a literal.
  void add(const Record& record, std::string_view what);
  void write(const Tables& tables, std::vector<std::string>& notes) const;

 private:
  struct Noted {
    size_t count = 0;
    uint32_t first_row = 0;
    uint32_t last_row = 0;
  };

  std::map<std::pair<Table, std::string_view>, Noted> noted_;
};

}  // namespace bimq::cobie
