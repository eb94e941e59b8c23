#include "query/script/convert.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/script/call_state.hpp"
#include "query/script/handles.hpp"
#include "query/script/key_order.hpp"
#include "query/script/meter.hpp"

namespace bimq::lua {
namespace {

constexpr size_t kDeepest = limits::kNesting / 2;  // An answer has levels of its own around it.

std::string type_name(lua_State* state, int index) {
  std::string name = luaL_typename(state, index);
  const int kind = luaL_getmetafield(state, index, "__name");
  if (kind == LUA_TSTRING) name = as_valid_utf8(utf8_prefix(text_at(state, -1), 100));
  if (kind != LUA_TNIL) lua_pop(state, 1);
  return name;
}

// As text_of, but with no metamethod.
std::string raw_text(lua_State* state, int index) {
  switch (lua_type(state, index)) {
    case LUA_TNIL: return "nil";
    case LUA_TBOOLEAN: return lua_toboolean(state, index) != 0 ? "true" : "false";
    case LUA_TNUMBER:
    case LUA_TSTRING: break;
    default: return fmt::format("{}: {}", type_name(state, index), identity_of(state, index));
  }
  // The sign of a NaN depends on the processor.
  if (lua_type(state, index) == LUA_TNUMBER && std::isnan(lua_tonumber(state, index))) return "nan";
  lua_pushvalue(state, index);
  std::string text(text_at(state, -1));
  lua_pop(state, 1);
  return text;
}

// Keys that differ can read alike, as 1 and '1' do, or 0.3 and 0.1 + 0.2. In an object one would hide the other.
void number_repeated_keys(Datum::Members& members) {
  std::map<std::string, size_t> uses;
  for (const auto& [key, value] : members) uses[key] = 0;
  for (auto& [key, value] : members) {
    size_t& copy = uses[key];
    if (++copy == 1) continue;
    while (!uses.emplace(fmt::format("{}_{}", key, copy), 1).second) ++copy;
    key = fmt::format("{}_{}", key, copy);
  }
}

}  // namespace

void push_datum(lua_State* state, const Datum& value) {
  luaL_checkstack(state, 3, nullptr);
  if (const std::string* text = value.string()) {
    push_text(state, *text);
  } else if (const int64_t* integer = value.integer()) {
    lua_pushinteger(state, *integer);
  } else if (const double* real = value.real()) {
    lua_pushnumber(state, *real);
  } else if (const bool* flag = value.boolean()) {
    lua_pushboolean(state, *flag ? 1 : 0);
  } else if (const Datum::List* items = value.items()) {
    lua_createtable(state, static_cast<int>(items->size()), 0);
    lua_Integer count = 0;
    for (const Datum& item : *items) {
      push_datum(state, item);
      lua_rawseti(state, -2, ++count);
    }
  } else if (const Datum::Members* members = value.members()) {
    lua_createtable(state, 0, static_cast<int>(members->size()));
    for (const auto& [key, member] : *members) {
      push_text(state, key);
      push_datum(state, member);
      lua_rawset(state, -3);
    }
  } else {
    lua_pushnil(state);
  }
}

Converter::Converter(lua_State* state) : state_(state), room_(Meter::of(state).limits().memory_bytes) {}

void Converter::spend(size_t bytes) {
  Meter::of(state_).tick(state_);
  if (bytes > room_) Meter::of(state_).stop(state_, Stop::kMemory);
  room_ -= bytes;
}

Datum Converter::convert(int index) {
  luaL_checkstack(state_, 6, nullptr);
  spend(sizeof(Datum::Member) + (lua_type(state_, index) == LUA_TSTRING ? lua_rawlen(state_, index) : 0));
  switch (lua_type(state_, index)) {
    case LUA_TNIL: return {};
    case LUA_TBOOLEAN: return lua_toboolean(state_, index) != 0;
    case LUA_TSTRING: return as_valid_utf8(text_at(state_, index));
    case LUA_TTABLE: return convert_table(lua_absindex(state_, index));
    case LUA_TNUMBER:
      if (lua_isinteger(state_, index) != 0) return lua_tointeger(state_, index);
      if (std::isfinite(lua_tonumber(state_, index))) return round_stored(lua_tonumber(state_, index));
      break;
    default: break;
  }
  if (const ElementId* element = element_at(state_, index)) return CallState::of(state_).view[*element].id;
  if (const uint64_t* ref = entity_at(state_, index)) return CallState::of(state_).view.name_of_ref(*ref);
  return raw_text(state_, index);
}

Datum Converter::convert_table(int index) {
  if (std::ranges::count(enclosing_, lua_topointer(state_, index)) > 0) return raw_text(state_, index);
  if (enclosing_.size() == kDeepest) throw usage_error("a table is nested more than {} deep", kDeepest);
  enclosing_.push_back(lua_topointer(state_, index));
  const lua_Integer length = list_length(state_, index);
  Datum made = length >= 0 ? Datum::list() : Datum::object();
  for (lua_Integer at = 1; at <= length; ++at) {
    lua_rawgeti(state_, index, at);
    made.push(convert(-1));
    lua_pop(state_, 1);
  }
  if (length < 0) {
    const lua_Integer keys = push_sorted_keys(state_, index);
    bool all_strings = true;
    for (lua_Integer at = 1; at <= keys; ++at) {
      if (lua_rawgeti(state_, -1, at) != LUA_TSTRING) all_strings = false;
      const std::string key = lua_istable(state_, -1) ? raw_text(state_, -1) : plain_text(convert(-1));
      lua_rawget(state_, index);
      made.add(key, convert(-1));
      lua_pop(state_, 1);
    }
    lua_pop(state_, 1);
    if (!all_strings) number_repeated_keys(*made.members());
  }
  enclosing_.pop_back();
  return made;
}

lua_Integer list_length(lua_State* state, int index, std::string_view ignored) {
  if (!lua_istable(state, index)) return -1;
  index = lua_absindex(state, index);
  lua_Integer count = 0;
  lua_Integer highest = 0;
  for (lua_pushnil(state); lua_next(state, index) != 0;) {
    Meter::of(state).tick(state);
    lua_pop(state, 1);
    if (lua_isinteger(state, -1) != 0 && lua_tointeger(state, -1) > 0) {
      ++count;
      highest = std::max(highest, lua_tointeger(state, -1));
    } else if (ignored.empty() || lua_type(state, -1) != LUA_TSTRING || text_at(state, -1) != ignored) {
      lua_pop(state, 1);
      return -1;
    }
  }
  return count == highest ? count : -1;
}

std::string identity_of(lua_State* state, int index) {
  if (lua_isuserdata(state, index) != 0) return id_at(state, index);
  const uint64_t serial = Meter::serial_of(state, index);
  return serial != 0 ? std::to_string(serial) : "(null)";
}

std::string text_of(lua_State* state, int index) {
  if (luaL_callmeta(state, index, "__tostring") == 0) return raw_text(state, index);
  if (lua_isstring(state, -1) == 0) fail(state, "'__tostring' must return a string");
  std::string text(text_at(state, -1));
  lua_pop(state, 1);
  return text;
}

std::string printed_text(lua_State* state, int index) {
  if (!lua_istable(state, index)) return text_of(state, index);
  if (luaL_getmetafield(state, index, "__tostring") == LUA_TNIL) return to_json(Converter(state).convert(index));
  lua_pop(state, 1);
  return text_of(state, index);
}

}  // namespace bimq::lua
