#pragma once

#include <string_view>

#include "query/call.hpp"

namespace bimq::test {

// Runs "spaces_by_area storey='Level 1'". Single quotes or backticks group words.
Datum reply(const View& view, std::string_view command, Audience audience = Audience::kPerson);

// A Refusal gives its datum, and any other Error {error: message}.
Datum reply_or_error(const View& view, std::string_view command);

}  // namespace bimq::test
