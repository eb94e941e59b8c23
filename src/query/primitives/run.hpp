#pragma once

#include <string>

namespace bimq {

// The description of `run`, where scripts can call the primitives or where they cannot.
std::string describe_scripts(bool with_primitives);

}  // namespace bimq
