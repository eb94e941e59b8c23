#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/datum.hpp"

namespace bimq {

// A list of objects.
inline bool is_table(const Datum& value) {
  return value.items() != nullptr && !value.items()->empty() &&
         std::ranges::all_of(*value.items(), [](const Datum& item) { return item.members() != nullptr; });
}

// The keys that any of the rows has, each after the one that it follows in its row.
inline std::vector<std::string> columns_of(const Datum::List& rows) {
  std::vector<std::string> columns;
  for (const Datum& row : rows) {
    auto next = columns.begin();
    for (const auto& [key, value] : *row.members()) {
      auto found = next != columns.end() && *next == key ? next : std::ranges::find(columns, key);
      if (found == columns.end()) found = columns.insert(next, key);
      next = found + 1;
    }
  }
  return columns;
}

}  // namespace bimq
