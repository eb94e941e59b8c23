#pragma once

#include "query/script/call_state.hpp"
#include "query/script/meter.hpp"

namespace bimq::lua {

inline constexpr std::string_view kScriptName = "script";

// A message handler. It makes any error a text with the script's line, and adds near names for one that is unknown.
int describe_error(lua_State* state);

// Ends the call of a script that failed with `message`, or was stopped.
[[noreturn]] void throw_failure(std::string_view message, const Meter& meter, const CallState& call);

}  // namespace bimq::lua
