#pragma once

#include <map>

#include "query/sql/table.hpp"

namespace bimq::sqlite {

// That a column equals an operand which may differ from scan to scan.
struct Probe {
  size_t column = 0;
  std::vector<uint64_t> keys;  // Of the operand, or of each in a list. None for NULL.
};

// Values that SQLite could find equal have one key, whichever affinity it applies: 7, 7.0 and '007' do.
uint64_t key_of_text(std::string_view text);
std::optional<uint64_t> key_of(sqlite3_value* operand);

// SQLite makes no index of its own for a virtual table, so a join on any column but an id would be quadratic. These
// are made for the scans that a statement keeps repeating.
class RowIndexes {
 public:
  RowIndexes(Context& context, Table& table) : context_(context), table_(table) {}

  // The elements, in order, outside which no row passes; nothing if any may.
  std::optional<std::vector<ElementId>> candidates(Filters fixed, std::span<const Probe> probes);

 private:
  // A row that passes the fixed filters, by a hash of its probed columns.
  using Entry = std::pair<uint32_t, ElementId>;
  struct Index {
    size_t scans = 0;
    std::vector<Entry> entries;  // Sorted.
  };

  std::vector<Entry> build(Filters fixed, std::span<const Probe> probes);

  Context& context_;
  Table& table_;
  std::map<std::pair<std::vector<Filter>, std::vector<size_t>>, Index> indexes_;  // By filters and probed columns.
};

}  // namespace bimq::sqlite
