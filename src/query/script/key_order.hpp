#pragma once

#include "query/script/stack.hpp"

// Lua's own order of keys follows addresses and a seed that changes with each run. Here it is: numbers, strings
// (bytewise), booleans, elements (by id), entities (by ref), and then anything else in the order of its making.
namespace bimq::lua {

// Pushes a list of the table's keys, in order, and gives their number.
lua_Integer push_sorted_keys(lua_State* state, int table);

// Whether one key comes before another.
bool key_precedes(lua_State* state, int first, int second);

}  // namespace bimq::lua
