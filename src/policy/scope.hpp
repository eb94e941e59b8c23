#pragma once

#include <vector>

#include "model/model.hpp"
#include "policy/policy.hpp"

namespace bimq {

// How much of an element a policy leaves.
enum class Exposure : uint8_t {
  kHidden,
  kInherited,  // A type that is not itself exposed, but whose values its visible occurrences keep.
  kStub,       // A project, site or building, by name only, so that the tree has a root.
  kShown,
};

// By ElementId.
std::vector<Exposure> find_exposure(const Model& model, const Policy& policy);

}  // namespace bimq
