#pragma once

#include <exception>
#include <lua.hpp>
#include <span>
#include <string_view>

// Small helpers over Lua's stack. This build of Lua raises its errors as exceptions, so destructors run.
namespace bimq::lua {

inline void push_text(lua_State* state, std::string_view text) { lua_pushlstring(state, text.data(), text.size()); }

// Raises a Lua error unless the value is a string or a number.
inline std::string_view text_at(lua_State* state, int index) {
  size_t size = 0;
  const char* text = luaL_checklstring(state, index, &size);
  return {text, size};
}

// Raises a Lua error that starts with the script's line.
[[noreturn]] void fail(lua_State* state, std::string_view cause);

// The same for an exception. One that no script may catch stops the script instead.
[[noreturn]] void fail(lua_State* state, const std::exception& thrown);

// Lua would swallow any exception but its own.
template <lua_CFunction kFunction>
int guarded(lua_State* state) {
  try {
    return kFunction(state);
  } catch (const std::exception& thrown) {
    fail(state, thrown);
  }
}

// Puts functions in the table on top of the stack. Each has the one that it replaces as its upvalue.
void set_functions(lua_State* state, std::span<const luaL_Reg> functions);

// Runs the function that the running one replaced, on the stack as it is.
inline int call_replaced(lua_State* state) { return lua_tocfunction(state, lua_upvalueindex(1))(state); }

// Pushes a table of the registry, made on first use.
inline void push_private_table(lua_State* state, const char* name) { luaL_getsubtable(state, LUA_REGISTRYINDEX, name); }

// Pushes table[key] without running a metamethod, and gives its type.
inline int push_raw_field(lua_State* state, int table, std::string_view key) {
  table = lua_absindex(state, table);
  push_text(state, key);
  return lua_rawget(state, table);
}

}  // namespace bimq::lua
