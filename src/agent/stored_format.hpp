#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/datum.hpp"

namespace bimq::agent {

// A kind of record that bimq writes and later reads. Every version that was released must stay readable: tests/stored
// has a sample of each.
struct StoredFormat {
  std::string_view name;
  int64_t version = 1;
  std::string_view noun;    // What a user calls it.
  std::string_view writer;  // The command that writes it.

  // {format, version}
  [[nodiscard]] Datum new_record() const;
  // Throws an input error unless this release can read it.
  void check(const Datum& record, const std::string& place) const;
};

}  // namespace bimq::agent
