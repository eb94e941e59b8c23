// Lua's own table functions loop in C over any range that they are given, where no hook runs, and its sort picks
// pivots by the clock.
#include <algorithm>
#include <array>
#include <climits>
#include <numeric>
#include <vector>

#include "query/script/library.hpp"
#include "query/script/meter.hpp"

namespace bimq::lua {
namespace {

lua_Integer length(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  const lua_Integer size = luaL_len(state, 1);
  luaL_argcheck(state, size < LUA_MAXINTEGER, 1, "array too big");
  return size;
}

void push_item(lua_State* state, lua_Integer position) {
  Meter::of(state).tick(state);
  lua_geti(state, 1, position);
}

// From the first argument to the table at `target`. The ranges may overlap.
void copy_items(lua_State* state, lua_Integer from, lua_Integer count, int target, lua_Integer to) {
  const bool backwards = to > from && to <= from + (count - 1);
  for (lua_Integer done = 0; done < count; ++done) {
    const lua_Integer offset = backwards ? count - 1 - done : done;
    push_item(state, from + offset);
    lua_seti(state, target, to + offset);
  }
}

int insert(lua_State* state) {
  const lua_Integer end = length(state) + 1;
  if (lua_gettop(state) != 2 && lua_gettop(state) != 3) fail(state, "wrong number of arguments to 'insert'");
  lua_Integer position = end;
  if (lua_gettop(state) == 3) {
    position = luaL_checkinteger(state, 2);
    luaL_argcheck(state, position >= 1 && position <= end, 2, "position out of bounds");
    if (position < end) copy_items(state, position, end - position, 1, position + 1);
  }
  lua_seti(state, 1, position);
  return 0;
}

int remove(lua_State* state) {
  const lua_Integer size = length(state);
  const lua_Integer position = luaL_optinteger(state, 2, size);
  luaL_argcheck(state, position == size || (position >= 1 && position <= size + 1), 2, "position out of bounds");
  push_item(state, position);
  if (position < size) copy_items(state, position + 1, size - position, 1, position);
  lua_pushnil(state);
  lua_seti(state, 1, std::max(position, size));
  return 1;
}

int move(lua_State* state) {
  const lua_Integer first = luaL_checkinteger(state, 2);
  const lua_Integer last = luaL_checkinteger(state, 3);
  const lua_Integer to = luaL_checkinteger(state, 4);
  const int target = lua_isnoneornil(state, 5) ? 1 : 5;
  luaL_checktype(state, 1, LUA_TTABLE);
  luaL_checktype(state, target, LUA_TTABLE);
  if (first <= last) {
    luaL_argcheck(state, first > 0 || last < LUA_MAXINTEGER + first, 3, "too many elements to move");
    luaL_argcheck(state, to <= LUA_MAXINTEGER - (last - first), 4, "destination wrap around");
    copy_items(state, first, last - first + 1, target, to);
  }
  lua_pushvalue(state, target);
  return 1;
}

int concat(lua_State* state) {
  const lua_Integer last = luaL_optinteger(state, 4, length(state));
  const std::string_view separator = lua_isnoneornil(state, 2) ? "" : text_at(state, 2);
  lua_Integer at = luaL_optinteger(state, 3, 1);
  luaL_Buffer joined;
  luaL_buffinit(state, &joined);
  for (; at <= last; ++at) {
    push_item(state, at);
    if (lua_isstring(state, -1) == 0) {
      luaL_error(state, "invalid value (%s) at index %I in table for 'concat'", luaL_typename(state, -1), at);
    }
    luaL_addvalue(&joined);
    if (at == last) break;
    luaL_addlstring(&joined, separator.data(), separator.size());
  }
  luaL_pushresult(&joined);
  return 1;
}

int unpack(lua_State* state) {
  const lua_Integer first = luaL_optinteger(state, 2, 1);
  const lua_Integer last = lua_isnoneornil(state, 3) ? luaL_len(state, 1) : luaL_checkinteger(state, 3);
  if (first > last) return 0;
  const lua_Unsigned span = static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first);
  if (span >= INT_MAX / 2 || lua_checkstack(state, static_cast<int>(span) + 2) == 0) {
    fail(state, "too many results to unpack");
  }
  const int count = static_cast<int>(span) + 1;
  for (int done = 0; done < count; ++done) push_item(state, first + done);
  return count;
}

// A merge sort: it is stable, and stays within bounds whatever the script's order function says.
int sort(lua_State* state) {
  const lua_Integer size = length(state);
  luaL_argcheck(state, size < INT_MAX / 2, 1, "array too big");
  if (size < 2) return 0;
  const bool natural = lua_isnoneornil(state, 2);
  if (!natural) luaL_checktype(state, 2, LUA_TFUNCTION);
  lua_settop(state, 2);
  const int count = static_cast<int>(size);
  lua_createtable(state, count, 0);
  copy_items(state, 1, count, 3, 1);

  const auto precedes = [&](int a, int b) {
    Meter::of(state).tick(state);
    if (!natural) lua_pushvalue(state, 2);
    lua_rawgeti(state, 3, a);
    lua_rawgeti(state, 3, b);
    if (!natural) lua_call(state, 2, 1);
    const int less = natural ? lua_compare(state, -2, -1, LUA_OPLT) : lua_toboolean(state, -1);
    lua_settop(state, 3);
    return less != 0;
  };
  std::vector<int> order(count);
  std::vector<int> merged(count);
  std::iota(order.begin(), order.end(), 1);
  for (int run = 1; run < count; run *= 2) {
    for (int begin = 0; begin < count; begin += 2 * run) {
      const auto middle = order.begin() + std::min(begin + run, count);
      const auto end = order.begin() + std::min(begin + (2 * run), count);
      std::merge(order.begin() + begin, middle, middle, end, merged.begin() + begin, precedes);
    }
    order.swap(merged);
  }
  for (int at = 0; at < count; ++at) {
    Meter::of(state).tick(state);
    lua_rawgeti(state, 3, order[at]);
    lua_seti(state, 1, at + 1);
  }
  return 0;
}

}  // namespace

void replace_table_functions(lua_State* state) {
  set_functions(state, std::to_array<luaL_Reg>({{"concat", concat},
                                                {"insert", insert},
                                                {"move", move},
                                                {"remove", remove},
                                                {"sort", guarded<sort>},
                                                {"unpack", unpack}}));
}

}  // namespace bimq::lua
