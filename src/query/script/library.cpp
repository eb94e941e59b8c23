#include "query/script/library.hpp"

#include <array>
#include <random>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "query/script/call_state.hpp"
#include "query/script/convert.hpp"
#include "query/script/meter.hpp"

namespace bimq::lua {
namespace {

int print(lua_State* state) {
  Output& output = CallState::of(state).output;
  for (int at = 1; at <= lua_gettop(state); ++at) {
    Meter::of(state).check(state);
    if (at > 1) output.write("\t");
    output.write(printed_text(state, at));
  }
  output.write("\n");
  return 0;
}

int tostring(lua_State* state) {
  luaL_checkany(state, 1);
  push_text(state, text_of(state, 1));
  return 1;
}

// The collector's figures and timing are not the script's to see.
int collectgarbage(lua_State* state) {
  lua_pushinteger(state, 0);
  return 1;
}

int setmetatable(lua_State* state) {
  if (lua_istable(state, 2)) {
    // Lua runs a finalizer with hooks off, at a time of its own choosing.
    if (push_raw_field(state, 2, "__gc") != LUA_TNIL) fail(state, "__gc is not available in scripts");
    lua_pop(state, 1);
  }
  return call_replaced(state);
}

// For ipairs and utf8.codes, whose iterators would have no serial number.
int with_numbered_iterator(lua_State* state) {
  const int results = call_replaced(state);
  const lua_CFunction iterator = lua_tocfunction(state, -results);
  lua_pushnil(state);
  lua_pushcclosure(state, iterator, 1);
  lua_replace(state, -results - 1);
  return results;
}

// Lua's own would count to any number while it repeats nothing.
int rep(lua_State* state) {
  if (text_at(state, 1).empty() && (lua_isnoneornil(state, 3) || text_at(state, 3).empty())) {
    luaL_checkinteger(state, 2);
    push_text(state, "");
    return 1;
  }
  return call_replaced(state);
}

// Turns into text beforehand whatever %s or %p would show an address for.
int format(lua_State* state) {
  const std::string_view layout = text_at(state, 1);
  std::vector<size_t> pointers;
  int argument = 1;
  for (size_t at = layout.find('%'); at != std::string::npos; at = layout.find('%', at + 1)) {
    at = layout.find_first_not_of("-+ #0123456789.", at + 1);
    if (at == std::string::npos || (layout[at] != '%' && ++argument > lua_gettop(state))) break;
    if (layout[at] != 's' && layout[at] != 'p') continue;
    Meter::of(state).check(state);
    push_text(state, layout[at] == 's' ? text_of(state, argument) : identity_of(state, argument));
    lua_replace(state, argument);
    if (layout[at] == 'p') pointers.push_back(at);
  }
  if (!pointers.empty()) {
    std::string changed(layout);
    for (const size_t at : pointers) changed[at] = 's';
    push_text(state, changed);
    lua_replace(state, 1);
  }
  return call_replaced(state);
}

// Weak tables would show when the collector runs, and a chain of weak keys keeps it busy for hours, out of any hook's
// reach. A metatable can gain __mode at any time, so the key that the collector looks for is made one that no script
// can spell. The string is this state's own, and is never freed or hashed again.
void disable_weak_tables(lua_State* state) {
  const std::string_view mode = "__mode";
  char* key = const_cast<char*>(lua_pushlstring(state, mode.data(), mode.size()));
  std::random_device source;
  for (char& byte : std::span(key, mode.size())) byte = static_cast<char>(source());
  lua_pop(state, 1);
}

// Pushes a table of just the named members of a library, in that order. Functions become closures, to be numbered.
void push_chosen(lua_State* state, lua_CFunction open, std::string_view names) {
  lua_pushcfunction(state, open);
  lua_call(state, 0, 1);
  lua_newtable(state);
  for (const std::string_view name : split(names, ' ')) {
    push_text(state, name);
    if (push_raw_field(state, -3, name) == LUA_TFUNCTION) lua_pushcclosure(state, lua_tocfunction(state, -1), 1);
    lua_rawset(state, -3);
  }
  lua_remove(state, -2);
}

void open_base(lua_State* state) {
  push_chosen(state, luaopen_base,
              "_VERSION assert error getmetatable ipairs pcall rawequal rawget rawlen rawset select setmetatable "
              "tonumber type xpcall");
  set_functions(state, std::to_array<luaL_Reg>({{"collectgarbage", collectgarbage},
                                                {"ipairs", with_numbered_iterator},
                                                {"print", guarded<print>},
                                                {"setmetatable", setmetatable},
                                                {"tostring", guarded<tostring>}}));
  replace_traversal(state);
  replace_xpcall(state);
  lua_pushvalue(state, -1);
  lua_setfield(state, -2, "_G");
  lua_rawseti(state, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

void open_string(lua_State* state) {
  push_chosen(state, luaopen_string, "byte char format len lower pack packsize rep reverse sub unpack upper");
  set_functions(state, std::to_array<luaL_Reg>({{"format", guarded<format>}, {"rep", rep}}));
  replace_pattern_functions(state);
  // The strings' metatable still leads to the whole library.
  push_text(state, "");
  lua_getmetatable(state, -1);
  lua_pushvalue(state, -3);
  lua_setfield(state, -2, "__index");
  lua_pushboolean(state, 0);
  lua_setfield(state, -2, "__metatable");
  lua_pop(state, 2);
  lua_setglobal(state, "string");
}

}  // namespace

void open_library(lua_State* state) {
  disable_weak_tables(state);
  open_base(state);
  open_string(state);

  push_chosen(state, luaopen_table, "pack");
  replace_table_functions(state);
  lua_setglobal(state, "table");

  push_chosen(state, luaopen_coroutine, "close create isyieldable resume running status wrap yield");
  replace_coroutine_functions(state);
  lua_setglobal(state, "coroutine");

  push_chosen(state, luaopen_math,
              "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf pi rad sin "
              "sqrt tan tointeger type ult");
  lua_setglobal(state, "math");

  push_chosen(state, luaopen_utf8, "char charpattern codepoint codes len offset");
  set_functions(state, std::to_array<luaL_Reg>({{"codes", with_numbered_iterator}}));
  lua_setglobal(state, "utf8");
}

}  // namespace bimq::lua
