#include "sources/cobie/row_notes.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"

namespace bimq::cobie {

void RowNotes::add(const Record& record, std::string_view what) {
  Noted& noted = noted_[{record.table, what}];
  if (noted.count == 0) noted.first_row = record.row.number;
  if (std::exchange(noted.last_row, record.row.number) != record.row.number) ++noted.count;
}

void RowNotes::write(const Tables& tables, std::vector<std::string>& notes) const {
  for (const auto& [kind, noted] : noted_) {
    notes.push_back(fmt::format("Sheet {}: {} ({}, such as row {}).", tables.sheet(kind.first)->name, kind.second,
                                counted(noted.count, "row"), noted.first_row));
  }
}

}  // namespace bimq::cobie
