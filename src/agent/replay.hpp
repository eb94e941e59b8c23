#pragma once

#include "base/datum.hpp"
#include "workspace/pinned_model.hpp"

namespace bimq::agent {

// Makes a transcript's calls again, and checks its answers against the new results. Gives
// {holds, same_model, exchanges: [{question, holds, calls: [{call, status, ...}], unsupported, citations}]}.
// A status is identical; holds (what the LLM saw is the same, but for lines and refs); changed; or fails.
Datum replay(const Datum& transcript, const PinnedModel& model);

}  // namespace bimq::agent
