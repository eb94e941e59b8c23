// The functions that the sandbox replaces, against Lua's own.
#include <gmock/gmock.h>

#include <lua5.4/lua.hpp>

#include "query/script/interpreter.hpp"
#include "support/dice.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

// Of an error, only the fact counts.
constexpr std::string_view kPrelude = R"(
    local log = {}
    local function show(ok, ...)
      local line = ok and '=' or 'error'
      for i = 1, ok and select('#', ...) or 0 do line = line .. '|' .. tostring((select(i, ...))) end
      log[#log + 1] = line
    end
    local function try(f, ...) show(pcall(f, ...)) end
    local function all(...)
      local found = ''
      for a, b in string.gmatch(...) do found = found .. a .. ',' .. tostring(b) .. ';' end
      return found
    end
    local function on_list(f, ...)
      local t = {5, 3, 4, 1}
      try(f, t, ...)
      try(function() return t[-1], t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7] end)
    end
)";

void expect_as_in_lua(const std::string& calls) {
  static const View kView(inline_model("#1=IFCWALL(GUID);"));
  const std::string code = fmt::format("{}{} return table.concat(log, '\\n')", kPrelude, calls);
  const std::unique_ptr<lua_State, decltype(&lua_close)> stock(luaL_newstate(), lua_close);
  luaL_openlibs(stock.get());
  ASSERT_EQ(luaL_dostring(stock.get(), code.c_str()), 0) << lua_tostring(stock.get(), -1);
  const std::string expected(lua_tostring(stock.get(), -1), lua_rawlen(stock.get(), -1));
  EXPECT_EQ(std::string(Interpreter().run(kView, code).summary["value"].text()), expected) << calls;
}

template <typename Pieces>
std::string random_text(Dice& dice, const Pieces& pieces, uint64_t most) {
  std::string text;
  for (uint64_t count = dice.below(most + 1); count > 0; --count) text += dice.pick(pieces);
  return "'" + text + "'";
}

TEST(ScriptLibrary, PatternsMatchAsInLua) {
  constexpr std::array kSubject = {"a", "a", "b", "B", "1", " ", "(", ")", "-", "]", "^", "\\x00", "\\n"};
  constexpr std::array kPattern = {"a",  "b",  ".",  ".",  "*",   "+",    "-",     "?",    "(",     ")",     "()",
                                   "^",  "$",  "%a", "%D", "%s",  "%p",   "%w",    "%u",   "%l",    "%x",    "%c",
                                   "%g", "%z", "%",  "%1", "(.)", "(a*)", "%b()",  "%b",   "%f[a]", "%f",    "[",
                                   "]",  "%(", "[^", "%0", "[]]", "[a-]", "[a-c]", "[^a]", "[%d-]", "\\x00", "%f[%W]"};
  constexpr std::array kReplacement = {"x", "%0", "%1", "%2", "%%", "x", "%"};
  for (uint64_t seed = 0; seed < rounds(100) && !HasFailure(); ++seed) {
    Dice dice(seed);
    std::string calls;
    for (int call = 0; call < 30; ++call) {
      calls += fmt::format(
          "do local s, p, n = {}, {}, {} try(string.find, s, p, n) try(string.find, s, p, n, true) "
          "try(string.match, s, p) try(all, s, p, n) try(string.gsub, s, p, {}) try(string.gsub, s, p, {{a = 1}}, n) "
          "try(string.gsub, s, p, function(x, y) return y end) end\n",
          random_text(dice, kSubject, 8), random_text(dice, kPattern, 4), static_cast<int>(dice.below(12)) - 4,
          random_text(dice, kReplacement, 2));
    }
    expect_as_in_lua(calls);
  }
}

TEST(ScriptLibrary, TablesChangeAsInLua) {
  expect_as_in_lua("on_list(table.sort) on_list(table.insert) on_list(table.insert, 9) on_list(table.remove)");
  expect_as_in_lua(
      "on_list(table.sort, function(a, b) return a > b end) try(table.remove, {}) try(table.sort, {1, ''})");
  for (int first = -1; first < 7; ++first) {
    expect_as_in_lua(fmt::format(R"(local a = {} on_list(table.insert, a, 9) on_list(table.remove, a)
        for b = -1, 6 do
          on_list(table.unpack, a, b) on_list(table.concat, '-', a, b)
          for c = 0, 4 do on_list(function(t) table.move(t, a, b, c) end) end
        end)",
                                 first));
  }
}

TEST(ScriptLibrary, TraversalsAndCoroutinesRunAsInLua) {
  expect_as_in_lua(R"(
      local t, sum = {}, 0
      for i = 1, 300 do t['k' .. i] = i end
      for k, v in next, t do for _, w in next, t do sum = sum + v * w end end
      for k, v in next, t do if v % 2 == 0 then t[k] = nil end end
      for k, v in pairs(t) do sum = sum + v t[k] = nil end
      show(true, sum, next(t))
      local f = coroutine.wrap(function(a, b) local c = coroutine.yield(a + b, 1) return pcall(coroutine.yield, c) end)
      try(f, 1, 2) try(f, 3) try(f, 4) try(f)
      local c = coroutine.create(function() xpcall(coroutine.yield, print, 5) error(7) end)
      try(coroutine.resume, c) try(coroutine.resume, c) try(coroutine.status, c) try(coroutine.close, c)
      try(xpcall, error, function(e) return e + 1 end, 1)
      try(string.format, '%5s|%-4d|%%|%.2f|%q|%.1s', 'a', 1, 2, 'b', true) try(string.format, '%s') try(string.format, '%'))");
}

}  // namespace
}  // namespace bimq::test
