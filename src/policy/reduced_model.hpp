#pragma once

#include <memory>

#include "model/model.hpp"
#include "policy/policy.hpp"

namespace bimq {

// The model that would have been read from a file without what the policy withholds. Queries run on it unchanged, which
// is why none of them can leak.
std::shared_ptr<const Model> reduce(std::shared_ptr<const Model> model, std::shared_ptr<const Policy> policy);

}  // namespace bimq
