#include "query/script/key_order.hpp"

#include <algorithm>
#include <vector>

#include "query/script/handles.hpp"
#include "query/script/meter.hpp"

namespace bimq::lua {
namespace {

struct Key {
  enum class Rank : uint8_t { kNumber, kString, kBoolean, kElement, kEntity, kObject };

  Rank rank = Rank::kObject;
  double number = 0;
  int64_t whole = 0;  // Also tells apart integers that round to one double.
  std::string_view text;

  auto operator<=>(const Key&) const = default;
};

Key key_at(lua_State* state, int index) {
  using Rank = Key::Rank;
  switch (lua_type(state, index)) {
    case LUA_TNUMBER: {
      int fits = 0;
      const lua_Integer whole = lua_tointegerx(state, index, &fits);
      return {.rank = Rank::kNumber,
              .number = lua_tonumber(state, index),
              .whole = fits != 0 ? whole : INT64_MAX,
              .text = fits != 0 ? "" : "real"};
    }
    case LUA_TSTRING: return {.rank = Rank::kString, .text = text_at(state, index)};
    case LUA_TBOOLEAN: return {.rank = Rank::kBoolean, .whole = lua_toboolean(state, index)};
    default: break;
  }
  if (const ElementId* element = element_at(state, index)) return {.rank = Rank::kElement, .whole = *element};
  if (const uint64_t* ref = entity_at(state, index))
    return {.rank = Rank::kEntity, .whole = static_cast<int64_t>(*ref)};
  return {.whole = static_cast<int64_t>(Meter::serial_of(state, index))};
}

}  // namespace

bool key_precedes(lua_State* state, int first, int second) { return key_at(state, first) < key_at(state, second); }

lua_Integer push_sorted_keys(lua_State* state, int table) {
  table = lua_absindex(state, table);
  luaL_checkstack(state, 8, nullptr);
  Meter& meter = Meter::of(state);
  std::vector<std::pair<Key, lua_Integer>> keys;
  lua_newtable(state);
  for (lua_pushnil(state); lua_next(state, table) != 0;) {
    meter.tick(state);
    lua_copy(state, -2, -1);
    keys.emplace_back(key_at(state, -1), keys.size() + 1);
    lua_rawseti(state, -3, keys.back().second);
  }
  const auto precedes = [&](const auto& a, const auto& b) {
    meter.tick(state);
    return a.first < b.first;
  };
  if (!std::ranges::is_sorted(keys, precedes)) std::ranges::sort(keys, precedes);
  // Even if they were in order: the same number of tables must be made on every run.
  lua_createtable(state, static_cast<int>(keys.size()), 0);
  lua_Integer count = 0;
  for (const auto& [key, position] : keys) {
    lua_rawgeti(state, -2, position);
    lua_rawseti(state, -2, ++count);
  }
  lua_remove(state, -2);
  return count;
}

}  // namespace bimq::lua
