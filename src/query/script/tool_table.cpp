// The table `tools`: a Toolbox as a script sees it.
#include "query/script/handles.hpp"
#include "query/script/toolbox.hpp"

namespace bimq::lua {
namespace {

// Its upvalue is the LuaTool. The file is run anew for each call, so that no call depends on an earlier one.
int run_tool(lua_State* state) {
  const LuaTool& tool = *static_cast<const LuaTool*>(lua_touserdata(state, lua_upvalueindex(1)));
  if (lua_gettop(state) == 0) lua_newtable(state);
  const std::string chunk = fmt::format("={}.lua", tool.name);
  if (luaL_loadbufferx(state, tool.code.data(), tool.code.size(), chunk.c_str(), "t") != LUA_OK) {
    return lua_error(state);
  }
  lua_call(state, 0, 1);
  if (!lua_isfunction(state, -1)) fail(state, fmt::format("{}.lua must return a function", tool.name));
  lua_insert(state, 1);
  lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
  return lua_gettop(state);
}

}  // namespace

void open_tools(lua_State* state, const Toolbox& toolbox) {
  lua_newtable(state);
  for (const LuaTool& tool : toolbox.tools()) {
    lua_pushlightuserdata(state, const_cast<LuaTool*>(&tool));
    lua_pushcclosure(state, guarded<run_tool>, 1);
    lua_setfield(state, -2, tool.name.c_str());
  }
  lua_setglobal(state, "tools");
}

}  // namespace bimq::lua
