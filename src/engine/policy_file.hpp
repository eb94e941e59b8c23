#pragma once

#include <memory>
#include <string>

namespace bimq {

struct Policy;

// Null for an empty path.
std::shared_ptr<const Policy> read_policy(const std::string& path);

}  // namespace bimq
