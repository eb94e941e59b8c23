#pragma once

#include <string>
#include <string_view>

#include "base/datum.hpp"

namespace bimq {
struct Policy;
}

// What a client is told of the tools. It all goes into an agent's context, so each word is said once: the parameters
// that tools share are described in the instructions alone.
namespace bimq::mcp {

inline constexpr std::string_view kToolPrefix = "bim_";

struct Offer {
  const Policy* policy = nullptr;
  bool names_model = false;  // Each call says which model it is about.
};

Datum list_tools(const Offer& offer);
std::string write_instructions(const Offer& offer);

}  // namespace bimq::mcp
