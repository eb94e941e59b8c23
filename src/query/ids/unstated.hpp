#pragma once

#include <string>

#include "policy/view.hpp"
#include "query/ids/rules.hpp"

namespace bimq::ids {

// A sentence if the specification is about something that a file's format gives no account of, so that finding none of
// it proves nothing; else empty. It follows from the formats and the rules, never from what a model holds.
std::string why_unstated(const View& view, const Specification& specification);

}  // namespace bimq::ids
