// string.find, match, gmatch and gsub, on a matcher that the time limit can stop.
#include <algorithm>
#include <array>

#include "base/ascii.hpp"
#include "base/os/text.hpp"
#include "query/script/library.hpp"
#include "query/script/matcher.hpp"

namespace bimq::lua {
namespace {

constexpr size_t kNoMatch = Matcher::kNoMatch;

// The third argument, from 0. It may be past the end.
size_t start_in(lua_State* state, std::string_view subject) {
  const lua_Integer given = luaL_optinteger(state, 3, 1);
  const auto size = static_cast<lua_Integer>(subject.size());
  if (given > 0) return given - 1;
  return given == 0 || given < -size ? 0 : size + given;
}

bool take_anchor(std::string_view& pattern) {
  const bool anchored = pattern.starts_with('^');
  if (anchored) pattern.remove_prefix(1);
  return anchored;
}

int push_range(lua_State* state, size_t start, size_t end) {
  lua_pushinteger(state, static_cast<lua_Integer>(start) + 1);
  lua_pushinteger(state, static_cast<lua_Integer>(end));
  return 2;
}

template <bool kFind>
int search(lua_State* state) {
  const std::string_view subject = text_at(state, 1);
  std::string_view pattern = text_at(state, 2);
  size_t start = start_in(state, subject);
  const bool plain = kFind && (lua_toboolean(state, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == kNoMatch);
  if (plain && start <= subject.size()) {
    if (const size_t found = os::find_bytes(subject.substr(start), pattern); found != kNoMatch) {
      start += found;
      return push_range(state, start, start + pattern.size());
    }
  }
  const bool anchored = take_anchor(pattern);
  for (Matcher matcher(state, subject, pattern); !plain && start <= subject.size(); ++start) {
    if (const size_t end = matcher.match_at(start); end != kNoMatch) {
      const int range = kFind ? push_range(state, start, end) : 0;
      return range + (kFind && matcher.capture_count() == 0 ? 0 : matcher.push_captures());
    }
    if (anchored) break;
  }
  lua_pushnil(state);
  return 1;
}

// Its upvalues are the subject, the pattern, where to go on, and whether a match ended there.
int step_gmatch(lua_State* state) {
  const std::string_view subject = text_at(state, lua_upvalueindex(1));
  const auto from = static_cast<size_t>(lua_tointeger(state, lua_upvalueindex(3)));
  const size_t last_end = lua_toboolean(state, lua_upvalueindex(4)) != 0 ? from : kNoMatch;
  Matcher matcher(state, subject, text_at(state, lua_upvalueindex(2)));
  for (size_t start = from; start <= subject.size(); ++start) {
    const size_t end = matcher.match_at(start);
    if (end == kNoMatch || end == last_end) continue;
    lua_pushinteger(state, static_cast<lua_Integer>(end));
    lua_replace(state, lua_upvalueindex(3));
    lua_pushboolean(state, 1);
    lua_replace(state, lua_upvalueindex(4));
    return matcher.push_captures();
  }
  return 0;
}

int gmatch(lua_State* state) {
  const size_t start = start_in(state, text_at(state, 1));
  luaL_checkstring(state, 2);
  lua_settop(state, 2);
  lua_pushinteger(state, static_cast<lua_Integer>(start));
  lua_pushboolean(state, 0);
  lua_pushcclosure(state, step_gmatch, 4);
  return 1;
}

void add(luaL_Buffer& out, std::string_view text) { luaL_addlstring(&out, text.data(), text.size()); }

void add_expanded(lua_State* state, const Matcher& matcher, std::string_view replacement, luaL_Buffer& out) {
  for (size_t escape = 0; (escape = replacement.find('%')) != kNoMatch; replacement.remove_prefix(escape + 2)) {
    Meter::of(state).tick(state);
    add(out, replacement.substr(0, escape));
    const char name = escape + 1 < replacement.size() ? replacement[escape + 1] : '\0';
    if (name == '%' || name == '0') {
      add(out, name == '%' ? "%" : matcher.matched());
      continue;
    }
    if (!is_digit(name)) fail(state, "invalid use of '%' in replacement string");
    const auto index = static_cast<size_t>(name - '1');
    if (index > 0 && index >= matcher.capture_count()) luaL_error(state, "invalid capture index %%%c", name);
    matcher.push_capture(index);
    luaL_addvalue(&out);
  }
  add(out, replacement);
}

void add_replacement(lua_State* state, const Matcher& matcher, luaL_Buffer& out) {
  if (lua_isfunction(state, 3)) {
    lua_pushvalue(state, 3);
    lua_call(state, matcher.push_captures(), 1);
  } else if (lua_istable(state, 3)) {
    matcher.push_capture(0);
    lua_gettable(state, 3);
  } else {
    add_expanded(state, matcher, text_at(state, 3), out);
    return;
  }
  if (lua_toboolean(state, -1) == 0) {
    lua_pop(state, 1);
    add(out, matcher.matched());
    return;
  }
  if (lua_isstring(state, -1) == 0) luaL_error(state, "invalid replacement value (a %s)", luaL_typename(state, -1));
  luaL_addvalue(&out);
}

int gsub(lua_State* state) {
  const std::string_view subject = text_at(state, 1);
  std::string_view pattern = text_at(state, 2);
  const lua_Integer most = luaL_optinteger(state, 4, LUA_MAXINTEGER);
  luaL_argexpected(state, lua_isstring(state, 3) || lua_isfunction(state, 3) || lua_istable(state, 3), 3,
                   "string/function/table");
  const bool anchored = take_anchor(pattern);
  Matcher matcher(state, subject, pattern);
  luaL_Buffer out;
  luaL_buffinit(state, &out);
  lua_Integer count = 0;
  size_t at = 0;
  for (size_t last_end = kNoMatch; count < most;) {
    if (const size_t end = matcher.match_at(at); end != kNoMatch && end != last_end) {
      ++count;
      add_replacement(state, matcher, out);
      at = last_end = end;
    } else if (at < subject.size()) {
      add(out, subject.substr(at++, 1));
    } else {
      break;
    }
    if (anchored) break;
  }
  add(out, subject.substr(at));
  luaL_pushresult(&out);
  lua_pushinteger(state, count);
  return 2;
}

}  // namespace

void replace_pattern_functions(lua_State* state) {
  set_functions(state, std::to_array<luaL_Reg>(
                           {{"find", search<true>}, {"gmatch", gmatch}, {"gsub", gsub}, {"match", search<false>}}));
}

}  // namespace bimq::lua
