#pragma once

#include "query/audit/checks.hpp"

namespace bimq {

// Doors and windows whose OverallWidth and OverallHeight look exchanged.
std::vector<AuditFinding> swapped_sizes(const View& view, const Selection& selection);

}  // namespace bimq
