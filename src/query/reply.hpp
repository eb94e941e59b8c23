#pragma once

#include "query/call.hpp"

namespace bimq {

// A reply's `policy`: {name, elements_withheld}. `rules` may be null.
Datum policy_applied(const Policy* rules, size_t elements_withheld);

// The page that the arguments ask for and the rules allow: all of a reply up to its digest.
Datum paged_reply(std::string_view query, const Answer& answer, const Arguments& arguments, Audience audience,
                  const Policy* rules, const Datum& applied);

}  // namespace bimq
