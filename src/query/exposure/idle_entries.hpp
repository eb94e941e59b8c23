#pragma once

#include <string>
#include <vector>

#include "policy/policy.hpp"
#include "policy/view.hpp"

namespace bimq::exposure {

// A pattern, storey or class in a policy that matches nothing in the model.
struct IdleEntry {
  std::string_view rule;
  std::string text;
  std::vector<std::string> near;  // What it may have been meant as.
};

std::vector<IdleEntry> idle_entries(const Policy& policy, const View& whole);

}  // namespace bimq::exposure
