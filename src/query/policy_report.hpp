#pragma once

#include "base/datum.hpp"
#include "policy/policy.hpp"
#include "policy/view.hpp"

namespace bimq {

// For a policy's owner: {policy, valid, rules, warnings}.
Datum describe_policy(const Policy& policy);

// Adds to that what the policy exposes of a model, which of its patterns and names match nothing there, and the fields
// left exposed that look like money or personal data or name a hidden storey.
void add_exposure(Datum& report, const Policy& policy, const View& whole, const View& reduced);

}  // namespace bimq
