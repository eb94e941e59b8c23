#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "sources/cobie/conventions.hpp"
#include "sources/cobie/row_notes.hpp"
#include "sources/draft/draft.hpp"

namespace bimq::cobie {

// Makes properties of cells.
class Values {
 public:
  Values(Draft& draft, const Tables& tables, RowNotes& notes)
      : draft_(draft), tables_(tables), notes_(notes), conventions_(tables, draft.facts) {}

  // Of the kind that its column calls for, and under its column's title.
  Property field(const Record& record, const Cell& cell, Place place);
  // The Name, Value and Unit of a row of the Attribute table.
  Property attribute(const Record& record, Place place);

 private:
  void fill(Property& property, const Record& record, const Cell& cell);
  // Each leaves a cell that is not of its kind as text.
  void fill_measure(Property& property, const Record& record, const Cell& cell, const Unit& unit);
  void fill_date(Property& property, const Record& record, const Cell& cell);
  void fill_plain(Property& property, const Cell& cell);
  void fill_text(Property& property, std::string_view text);
  const Unit& unit_in(const Record& record, std::string_view key);

  Draft& draft_;
  const Tables& tables_;
  RowNotes& notes_;
  Conventions conventions_;
  boost::unordered_flat_map<const Name*, Unit> units_;
};

}  // namespace bimq::cobie
