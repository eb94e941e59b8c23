#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "query/registry.hpp"

// What a client is told of the tools.
namespace bimq::mcp {

inline constexpr std::string_view kToolPrefix = "bim_";

struct Offer {
  std::vector<const Primitive*> primitives;
  bool has_policy = false;
  bool names_model = false;  // Each call says which model it is about.
};

Datum list_tools(const Offer& offer);
std::string write_instructions(const Offer& offer);

}  // namespace bimq::mcp
