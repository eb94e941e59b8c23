#pragma once

#include <span>
#include <string>
#include <string_view>

#include "policy/policy.hpp"

namespace bimq {

// Reads a policy from the TOML text of the file at `path`. Whatever is not understood is an error with its line, since
// a rule that is ignored would expose data. `primitives` are the names that allow_queries may hold.
Policy parse_policy(std::string_view text, const std::string& path, std::span<const std::string> primitives);

}  // namespace bimq
