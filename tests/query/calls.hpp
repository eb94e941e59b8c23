#pragma once

#include <string_view>

#include "query/call.hpp"

namespace bimq::test {

// Runs "spaces_by_area storey='Level 1'". Single quotes group words.
Datum reply(const View& view, std::string_view command, Audience audience = Audience::kPerson);

// An Error gives {error: message}.
Datum reply_or_error(const View& view, std::string_view command);

}  // namespace bimq::test
