#pragma once

#include <cstdint>

namespace bimq {

// Where a record is in its file.
struct Extent {
  uint64_t offset = 0;
  uint64_t length = 0;
};

}  // namespace bimq
