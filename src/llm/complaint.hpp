#pragma once

#include <optional>
#include <string>

#include "base/datum.hpp"
#include "net/client.hpp"

namespace bimq::llm {

// An error as a service tells it.
struct Complaint {
  enum class Kind : uint8_t { kLasting, kTransient, kOverflow };

  Kind kind = Kind::kLasting;
  std::string message;  // In the service's words, so it may hold a secret.
};

// Nothing for a good response; one with status 200 can be bad too. `body` is null if it is not JSON.
std::optional<Complaint> complaint_in(const net::Response& response, const Datum& body);

}  // namespace bimq::llm
