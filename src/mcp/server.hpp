#pragma once

#include <optional>
#include <string_view>

#include "mcp/tools.hpp"

namespace bimq::mcp {

// The reply to one JSON-RPC message, or nothing for a notification.
std::optional<Datum> respond(const Tools& tools, std::string_view message);

// One message a line, until standard input ends.
void serve_stdio(const Tools& tools);

}  // namespace bimq::mcp
