#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "agent/evidence.hpp"

namespace bimq::agent {

struct Grounding {
  Datum::List citations;    // An element's row, or a statement's citation, for each id quoted.
  Datum::List unsupported;  // {kind, text, reason}; the kind is id, number or line.
  std::vector<std::string> assumptions;

  [[nodiscard]] bool holds() const { return unsupported.empty(); }
};

// Checks each id and number of an answer. It cannot tell whether a number that was seen is said of the right thing.
Grounding ground(std::string_view answer, const Evidence& evidence, const View& view);

}  // namespace bimq::agent
