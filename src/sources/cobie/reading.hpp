#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "sources/cobie/values.hpp"

namespace bimq::cobie {

using Handle = Draft::Handle;

// The rows of one table by name, which is how COBie refers to them.
class NameIndex {
 public:
  // `name` must outlive it. False if another row has the name, which then finds neither.
  bool add(std::string_view name, Handle element);
  // As written, or else regardless of letter case and spacing. Nothing if no row has the name; kNoElement if several
  // do.
  std::optional<Handle> find(std::string_view name);
  // A cell may list names with commas between them, and a name may hold commas too.
  std::vector<Handle> find_all(std::string_view names);

 private:
  boost::unordered_flat_map<std::string_view, Handle> exact_;
  boost::unordered_flat_map<std::string, Handle> by_key_;
  std::vector<std::pair<std::string_view, Handle>> unkeyed_;  // Most workbooks never need their keys.
  size_t most_commas_ = 0;
};

// What the readers of the tables share.
class Reading {
 public:
  Reading(Draft& filled, const Tables& source) : draft(filled), tables(source), values(filled, source, notes) {}

  // A new ref for the row.
  Place cite(const Record& record);
  NameIndex& names(Table table) { return names_.at(static_cast<size_t>(table)); }
  // kNoElement if the name is that of no row, or of several.
  Handle find(Table table, std::string_view name) { return names(table).find(name).value_or(kNoElement); }
  // The row that a pair of columns such as SheetName and RowName points at.
  Handle target(const Record& record, std::string_view table_key, std::string_view name_key);

  Draft& draft;
  const Tables& tables;
  RowNotes notes;
  Values values;
  Handle facility = kNoElement;  // The first.

 private:
  std::array<NameIndex, kTables> names_;
};

// The tables whose rows are things: from Facility to Package.
void read_elements(Reading& reading);
// The tables whose rows say something about those: from Assembly to Risk.
void read_details(Reading& reading);

}  // namespace bimq::cobie
