#pragma once

#include <string>
#include <vector>

#include "query/fields/column.hpp"
#include "query/selection.hpp"

namespace bimq {

// A column for each field in `group_by`, or for each `usual` one if it is not given.
inline std::vector<Column> group_keys(const View& view, const Arguments& arguments, const Selection& selection,
                                      const std::vector<std::string>& usual = {"type"}) {
  std::vector<Column> keys;
  for (const std::string& name : arguments.has("group_by") ? arguments.list("group_by") : usual)
    keys.emplace_back(Field(view, name), selection.elements);
  return keys;
}

}  // namespace bimq
