#pragma once

#include <map>
#include <string>
#include <vector>

#include "policy/view.hpp"

namespace bimq {

using Failures = std::vector<const Datum*>;  // Rows of a check.

// 0 for a count that the reply leaves out.
inline size_t count_of(const Datum& number) { return static_cast<size_t>(number.number().value_or(0)); }

// By the specification's index, and what was required.
std::map<std::pair<int64_t, std::string_view>, Failures> failures_by_requirement(const Datum& reply);

// kNoElement for the failure of a specification as a whole, or of a statement that is no element.
ElementId element_of(const View& view, const Datum& row);

// In one line: which element, where, and what was found.
std::string describe_failure(const Datum& row);

// The notes, after a warning if rows are missing.
std::vector<std::string> caveats_of(const Datum& reply);

}  // namespace bimq
