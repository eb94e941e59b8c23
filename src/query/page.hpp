#pragma once

#include <string>
#include <vector>

#include "query/answer.hpp"

namespace bimq {

struct PageRequest {
  size_t offset = 0;
  size_t limit = 0;
  std::string_view resume;  // "properties:120" skips that much of the lists or texts of that name.
  size_t bytes = 0;         // The most JSON to give; 0 for no limit.
};

struct Page {
  Datum::List rows;
  Datum summary;
  std::vector<std::string> more;  // What was left out, and how to get it.
};

Page cut_page(const Answer& answer, const PageRequest& request);

}  // namespace bimq
