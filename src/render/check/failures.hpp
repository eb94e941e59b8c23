#pragma once

#include <map>
#include <string>
#include <vector>

#include "policy/view.hpp"

namespace bimq {

using Failures = std::vector<const Datum*>;  // Rows of a check.

// By the specification's index, and what was required.
std::map<std::pair<int64_t, std::string_view>, Failures> failures_by_requirement(const Datum& reply);

// kNoElement for the failure of a specification as a whole, or of a statement that is no element.
ElementId element_of(const View& view, const Datum& row);

// In one line: which element, where, and what was found.
std::string describe_failure(const Datum& row);

// "office.ifc:314", or with the prefix "match_", where the value is. Empty if the row has no such line.
std::string cited_place(const Datum& row, const std::string& prefix = {});

// The notes, after a warning if rows are missing.
std::vector<std::string> caveats_of(const Datum& reply);

}  // namespace bimq
