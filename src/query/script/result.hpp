#pragma once

#include "query/answer.hpp"
#include "query/script/stack.hpp"

namespace bimq::lua {

// Makes the values on the stack, which a script returned, an answer's rows or its summary's `value`. Gives the number
// of rows that have no citation.
size_t take_result(lua_State* state, Answer& answer);

}  // namespace bimq::lua
