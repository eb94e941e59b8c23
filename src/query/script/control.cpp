// Lua turns hooks off while one runs, and an error raised from a hook leaves them off until a protected call catches
// it. These replacements see to it that none of the script's code runs in between.
#include <array>

#include "query/script/call_state.hpp"
#include "query/script/library.hpp"
#include "query/script/meter.hpp"

namespace bimq::lua {
namespace {

// Lua 5.4.4 does not count these against its limit on nested C calls.
constexpr int kNestedCloses = 4;

int handle_unless_stopped(lua_State* state) {
  if (Meter::of(state).stopped() != Stop::kNone) return 1;
  lua_pushvalue(state, lua_upvalueindex(1));
  lua_insert(state, 1);
  lua_call(state, lua_gettop(state) - 1, 1);
  return 1;
}

int finish_body(lua_State* state, int status, lua_KContext /*context*/) {
  return status == LUA_OK || status == LUA_YIELD ? lua_gettop(state) : lua_error(state);
}

// Without the protected call, a coroutine that was stopped would later close its variables with hooks off.
int protected_body(lua_State* state) {
  lua_pushvalue(state, lua_upvalueindex(1));
  lua_insert(state, 1);
  return finish_body(state, lua_pcallk(state, lua_gettop(state) - 1, LUA_MULTRET, 0, 0, finish_body), 0);
}

// Runs the replaced function with one of its arguments inside a wrapper.
template <int kArgument, lua_CFunction kWrapper>
int with_wrapped(lua_State* state) {
  luaL_checktype(state, kArgument, LUA_TFUNCTION);
  lua_pushvalue(state, kArgument);
  lua_pushcclosure(state, kWrapper, 1);
  lua_replace(state, kArgument);
  return call_replaced(state);
}

int close(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTHREAD);
  int& depth = CallState::of(state).nested_closes;
  if (depth == kNestedCloses) fail(state, "calls of coroutine.close are nested too deeply");
  lua_settop(state, 1);
  lua_pushvalue(state, lua_upvalueindex(1));
  lua_insert(state, 1);
  ++depth;
  const int status = lua_pcall(state, 1, LUA_MULTRET, 0);
  --depth;
  return finish_body(state, status, 0);
}

}  // namespace

void replace_xpcall(lua_State* state) {
  set_functions(state, std::to_array<luaL_Reg>({{"xpcall", with_wrapped<2, handle_unless_stopped>}}));
}

void replace_coroutine_functions(lua_State* state) {
  set_functions(state, std::to_array<luaL_Reg>({{"close", close},
                                                {"create", with_wrapped<1, protected_body>},
                                                {"wrap", with_wrapped<1, protected_body>}}));
}

}  // namespace bimq::lua
