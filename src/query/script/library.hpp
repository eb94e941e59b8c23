#pragma once

#include "query/script/stack.hpp"

// Lua's standard library, less what reaches outside, and with a replacement for whatever would differ from run to run
// or could outlast the time limit.
namespace bimq::lua {

// Sets the globals.
void open_library(lua_State* state);

// Each of these replaces functions in the library's table, which is on top of the stack.
void replace_traversal(lua_State* state);
void replace_xpcall(lua_State* state);
void replace_coroutine_functions(lua_State* state);
void replace_table_functions(lua_State* state);
void replace_pattern_functions(lua_State* state);

}  // namespace bimq::lua
