#pragma once

#include <string>

#include "query/place_text.hpp"

namespace bimq {

// Where a row says that its element is, or with a prefix such as "match_", where that is. Empty if it does not say.
inline std::string cited_place(const Datum& row, const std::string& prefix = {}) {
  const std::string line = plain_text(row[prefix + "line"]);
  // A line with no source of its own is in the element's.
  const std::string of_source = line.empty() || row.find(prefix + "source") != nullptr ? prefix : "";
  const Datum& source = row[of_source + "source"];
  return source.is_null() ? line : place_text(source.text(), row[of_source + "sheet"].text(), line);
}

}  // namespace bimq
