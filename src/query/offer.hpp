#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/registry.hpp"

// Primitives as an LLM is told of them. It all goes into a context window, so each word is said once: the parameters
// that tools share are described in the guide alone.
namespace bimq {

class Toolbox;

// The registry's, then the toolbox's. Either pointer may be null.
std::vector<const Primitive*> allowed_primitives(const Policy* policy, const Toolbox* toolbox);

// A JSON Schema.
Datum arguments_schema(std::span<const Parameter> parameters);

// How fields are spelt, and a line for each parameter that these share.
std::string parameter_guide(std::span<const Primitive* const> offered);

}  // namespace bimq
