#pragma once

#include <string>
#include <vector>

#include "query/registry.hpp"

// What a client is told of the tools.
namespace bimq::mcp {

struct Offer {
  std::vector<const Primitive*> primitives;
  bool has_policy = false;
  bool names_model = false;  // Each call says which model it is about.
};

std::string tool_name(const Primitive& primitive);
Datum list_tools(const Offer& offer);
std::string write_instructions(const Offer& offer);

}  // namespace bimq::mcp
