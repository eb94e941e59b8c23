// pairs and next, in the order of key_order.hpp.
#include <array>

#include "query/script/key_order.hpp"
#include "query/script/library.hpp"
#include "query/script/meter.hpp"

namespace bimq::lua {
namespace {

// For each table that `next` is walking, its sorted keys, with the position last given at index 0.
constexpr const char* kWalks = "bimq.walks";
constexpr const char* kWalksBegun = "bimq.walks_begun";
constexpr lua_Integer kMostWalks = 256;  // A loop that is left early never says so.

// Pushes the first key after `position` that still has a value, and that value. Gives its position; at the end, 0.
lua_Integer push_following(lua_State* state, int table, int keys, lua_Integer position) {
  while (lua_rawgeti(state, keys, ++position) != LUA_TNIL) {
    lua_pushvalue(state, -1);
    if (lua_rawget(state, table) != LUA_TNIL) return position;
    lua_pop(state, 2);
    Meter::of(state).tick(state);
  }
  return 0;
}

void set_walk(lua_State* state, int walk) {
  push_private_table(state, kWalks);
  lua_pushvalue(state, 1);
  lua_pushvalue(state, walk);
  lua_rawset(state, -3);
  lua_pop(state, 1);
}

void make_room_for_walk(lua_State* state) {
  lua_getfield(state, LUA_REGISTRYINDEX, kWalksBegun);
  const lua_Integer begun = (lua_tointeger(state, -1) + 1) % kMostWalks;
  lua_pop(state, 1);
  lua_pushinteger(state, begun);
  lua_setfield(state, LUA_REGISTRYINDEX, kWalksBegun);
  if (begun != 0) return;
  lua_newtable(state);
  lua_setfield(state, LUA_REGISTRYINDEX, kWalks);
}

// Without sorting: most calls only ask whether the table is empty.
int first_entry(lua_State* state) {
  set_walk(state, 2);
  for (lua_pushnil(state); lua_next(state, 1) != 0;) {
    Meter::of(state).tick(state);
    lua_pop(state, 1);
    if (lua_isnil(state, 2) || key_precedes(state, 3, 2)) lua_copy(state, 3, 2);
  }
  if (lua_isnil(state, 2)) return 1;
  lua_pushvalue(state, 2);
  lua_rawget(state, 1);
  return 2;
}

// Leaves the table's walk at index 3, and gives the position in it of the key at index 2.
lua_Integer find_position(lua_State* state) {
  push_private_table(state, kWalks);
  lua_pushvalue(state, 1);
  const bool walking = lua_rawget(state, 3) == LUA_TTABLE;
  lua_remove(state, 3);
  if (walking) {
    lua_rawgeti(state, 3, 0);
    const lua_Integer last = lua_tointeger(state, -1);
    lua_rawgeti(state, 3, last);
    if (lua_rawequal(state, -1, 2) != 0) return last;
  }
  lua_settop(state, 2);
  make_room_for_walk(state);
  lua_Integer position = push_sorted_keys(state, 1);
  set_walk(state, 3);
  for (; position > 0; --position) {
    Meter::of(state).tick(state);
    lua_settop(state, 3);
    lua_rawgeti(state, 3, position);
    if (!key_precedes(state, 2, 4)) break;
  }
  return position;
}

int next(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 2);
  if (lua_isnil(state, 2)) return first_entry(state);
  const lua_Integer position = push_following(state, 1, 3, find_position(state));
  if (position == 0) {
    set_walk(state, lua_gettop(state));
    return 1;
  }
  lua_pushinteger(state, position);
  lua_rawseti(state, 3, 0);
  return 2;
}

// Its upvalues are the table, its sorted keys and the position last given.
int step_pairs(lua_State* state) {
  const lua_Integer last =
      lua_isnoneornil(state, 2) && lua_istable(state, 1) ? 0 : lua_tointeger(state, lua_upvalueindex(3));
  const lua_Integer position = push_following(state, lua_upvalueindex(1), lua_upvalueindex(2), last);
  if (position == 0) return 1;
  lua_pushinteger(state, position);
  lua_replace(state, lua_upvalueindex(3));
  return 2;
}

int pairs(lua_State* state) {
  luaL_checkany(state, 1);
  if (luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(state, 1);
    lua_callk(state, 1, 3, 0, [](lua_State*, int, lua_KContext) { return 3; });  // It may yield.
    return 3;
  }
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_pushvalue(state, 1);
  push_sorted_keys(state, 1);
  lua_pushinteger(state, 0);
  lua_pushcclosure(state, step_pairs, 3);
  lua_pushvalue(state, 1);
  lua_pushnil(state);
  return 3;
}

}  // namespace

void replace_traversal(lua_State* state) {
  set_functions(state, std::to_array<luaL_Reg>({{"next", guarded<next>}, {"pairs", guarded<pairs>}}));
}

}  // namespace bimq::lua
