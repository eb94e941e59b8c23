#include "query/script/stack.hpp"

#include <cstdlib>

#include "query/script/call_state.hpp"
#include "query/script/meter.hpp"

namespace bimq::lua {

void fail(lua_State* state, std::string_view cause) {
  luaL_checkstack(state, 2, nullptr);
  luaL_where(state, 1);
  push_text(state, cause);
  lua_concat(state, 2);
  lua_error(state);
  std::abort();  // lua_error is not marked as never returning.
}

void fail(lua_State* state, const std::exception& thrown) {
  Meter& meter = Meter::of(state);
  if (dynamic_cast<const std::bad_alloc*>(&thrown) != nullptr) meter.stop(state, Stop::kSystemMemory);
  meter.check(state);
  if (const auto* error = dynamic_cast<const Error*>(&thrown)) CallState::of(state).remember(*error);
  fail(state, thrown.what());
}

void set_functions(lua_State* state, std::span<const luaL_Reg> functions) {
  for (const luaL_Reg& function : functions) {
    lua_getfield(state, -1, function.name);
    lua_pushcclosure(state, function.func, 1);
    lua_setfield(state, -2, function.name);
  }
}

}  // namespace bimq::lua
