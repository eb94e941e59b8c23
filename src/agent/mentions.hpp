#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace bimq::agent {

// An id or a number in a line of prose.
struct Mention {
  enum class Kind : uint8_t {
    kId,      // It has the form of a GlobalId or UUID, or of one cut short.
    kRef,     // #12
    kLine,    // office.ifc:314, line 314
    kLabel,   // The digits of EI60.
    kCount,   // 7 doors
    kNumber,  // Any other.
  };
  // "1,250" has two.
  struct Reading {
    double value = 0;
    double step = 1;  // The worth of its last digit.
  };

  Kind kind = Kind::kNumber;
  std::string_view text;
  std::vector<Reading> readings;  // Without the sign.
  std::optional<UserUnit> unit;
  std::string_view noun;  // Of a count, if it follows.
  bool hedged = false;    // "about 1200"
};

std::vector<Mention> find_mentions(std::string_view line);

// Also "%", and "square metres" and the like.
std::optional<UserUnit> unit_at_start(std::string_view text);

}  // namespace bimq::agent
