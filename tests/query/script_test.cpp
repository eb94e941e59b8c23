// A script's limits and sessions. A runaway that is not stopped shows as a test that never ends.
#include <gmock/gmock.h>

#include <thread>

#include "base/activity.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "calls.hpp"
#include "policy/policy.hpp"
#include "query/script/interpreter.hpp"
#include "query/script/sessions.hpp"
#include "support/harness.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

constexpr ScriptLimits kBrief{.time = std::chrono::milliseconds(30)};
constexpr ScriptLimits kSmall{.time = std::chrono::minutes(2), .memory_bytes = 2 * limits::kMiB, .sessions = 2};

View wall() { return View(inline_model("#1=IFCWALL(GUID,$,'North');")); }

std::string failure(const ScriptLimits& limits, std::string_view code) {
  return error_of([&] { Interpreter(limits).run(wall(), code); }, ErrorKind::kUsage);
}

std::string value_of(const Answer& answer) { return plain_text(answer.summary["value"]); }

TEST(ScriptLimit, NothingOutlastsTheTime) {
  const std::string prelude =
      "local function spin() while true do end end "
      "local closer = setmetatable({}, {__close = spin}) "
      "local function pause() local c <close> = closer coroutine.yield() end "
      "local endless = setmetatable({}, {__len = function() return math.maxinteger - 1 end}) ";
  for (const char* code : {
           "spin()",
           "while true do pcall(spin) end",
           "return pcall(spin)",
           "while true do xpcall(spin, spin) end",
           "xpcall(error, spin)",
           "local c <close> = closer spin()",
           "while true do coroutine.resume(coroutine.create(spin)) end",
           "coroutine.wrap(function() local c <close> = closer spin() end)()",
           "local c = coroutine.create(pause) coroutine.resume(c) coroutine.close(c)",
           "error(setmetatable({}, {__tostring = spin}))",
           "return setmetatable({}, {__index = spin})",
           "('a'):rep(99):find(('a*'):rep(30) .. 'b')",
           "('a'):rep(99):gsub(('a-'):rep(30) .. 'b', '')",
           "for _ in ('('):rep(1e6):gmatch('%b()') do end",
           "while true do (''):rep(math.maxinteger) end",
           "table.move({}, 1, math.maxinteger - 1, 2)",
           "table.insert(endless, 1, 0)",
           "table.remove(endless, 1)",
           "table.concat(setmetatable({}, {__index = table.concat}), '', 1, math.maxinteger)",
           "table.sort({2, 1}, spin)",
       }) {
    EXPECT_THAT(failure(kBrief, prelude + ";" + code), HasSubstr("stopped at the time limit of 0.03 s")) << code;
  }
}

TEST(ScriptLimit, NothingOutgrowsTheMemory) {
  for (const char* code : {
           "local t = {} while true do t[#t + 1] = {} end",
           "local t = {} while true do pcall(function() t[#t + 1] = {} end) end",
           "while true do pcall(string.rep, 'x', 1e9) end",
           "local s = 'x' while true do s = s .. s end",
           "local function f() return 1 + f() end f()",
           "local t = {} for i = 1, 25 do t = {t, t} end return t",
       }) {
    EXPECT_THAT(failure(kSmall, code), HasSubstr("stopped at the memory limit of 2 MiB")) << code;
  }
  EXPECT_THAT(failure({.string_bytes = limits::kMiB}, "('x'):rep(2e6)"), HasSubstr("1 MiB for one string"));
}

TEST(ScriptLimit, GarbageDoesNotCount) {
  const char* code = "local kept = ('k'):rep(7e5) for i = 1, 300 do local s = ('x'):rep(1e5) end return 'done'";
  EXPECT_EQ(value_of(Interpreter(kSmall).run(wall(), code)), "done");
}

TEST(ScriptLimit, DeepRecursionIsAnError) {
  EXPECT_THAT(failure({}, "local function f() return 1 + f() end f()"), HasSubstr("stack overflow"));
  EXPECT_THAT(failure({}, "local function f() ('x'):gsub('.', f) end f()"), HasSubstr("stack overflow"));
  EXPECT_THAT(failure({}, R"(local last = coroutine.create(print)
      for i = 1, 5000 do
        local before = last
        last = coroutine.create(function()
          local c <close> = setmetatable({}, {__close = function() assert(coroutine.close(before)) end})
          coroutine.yield()
        end)
        coroutine.resume(last)
      end
      assert(coroutine.close(last)))"),
              HasSubstr("nested too deeply"));
}

TEST(Script, AnErrorHasItsLineAndTheOutput) {
  EXPECT_EQ(failure({}, "print('one')\nlocal x\nx.y = 1"),
            "script:3: attempt to index a nil value (local 'x')\nPrinted before:\none");
  EXPECT_THAT(failure({}, "\n\nbim.select('IfcWal')"), StartsWith("script:3: "));
  EXPECT_THAT(failure(kSmall, "local t\nwhile true do t = {t} end"), StartsWith("script:2: "));
  EXPECT_THAT(failure({}, "\x1bLua"), HasSubstr("binary chunk"));
}

TEST(Script, CallsOnlyWhatThePolicyAllows) {
  const View view(inline_model("#1=IFCWALL(GUID);"),
                  std::make_shared<Policy>(Policy{.queries = std::vector<std::string>{"run", "spatial_tree"}}));
  const auto outcome = [&](std::string_view code) { return reply_or_error(view, fmt::format("run code=`{}`", code)); };
  EXPECT_EQ(outcome("bim.sql('SELECT 1')")["rule"].text(), "allow_queries");
  EXPECT_EQ(outcome("coroutine.wrap(function() error(select(2, pcall(bim.model_summary))) end)()")["rule"].text(),
            "allow_queries");
  EXPECT_EQ(outcome("pcall(bim.model_summary) error('other')")["error"].text(), "script:1: other");
  EXPECT_EQ(plain_text(outcome("bim.spatial_tree() return #bim.cite('#1')")["summary"]["value"]), "1");
}

TEST(Script, CanBeCancelled) {
  Activity activity;
  const Activity::Scope scope(&activity);
  const View view = wall();
  const std::jthread canceller([&] { activity.cancel(); });
  const auto spin = [&] { Interpreter(kSmall).run(view, "while true do pcall(function() while true do end end) end"); };
  EXPECT_EQ(error_of(spin, ErrorKind::kCancelled), "cancelled");
}

TEST(Script, EveryStateGivesTheSameAnswer) {
  const View view(fixture_model("office.ifc"));
  const char* code = R"(local t = {[ipairs({})] = 0, [utf8.codes('')] = 1, [coroutine.create(print)] = 2}
      for name, f in pairs(string) do t[f] = name t[{}] = name t[name] = function() end end
      for _, e in ipairs(bim.select('IfcDoor')) do t[e] = e:entity() end
      for k, v in next, t do print(tostring(k), v, ('%p'):format(k)) end)";
  Interpreter first;
  Interpreter second;
  EXPECT_EQ(first.run(view, code).summary["output"].text(), second.run(view, code).summary["output"].text());
}

TEST(Script, CutOutputIsValidText) {
  for (size_t bytes = 20; bytes < 28; ++bytes) {
    const Answer answer = Interpreter({.output_bytes = bytes}).run(wall(), "print(('€'):rep(99))");
    EXPECT_THAT(std::string(answer.summary["output"].text()), testing::MatchesRegex("(€)+\n.*out.\n(€)+\n"));
  }
}

TEST(Script, AnAgentsPageFits) {
  const View view = wall();
  for (const char* result : {"t", "{t = t}", "{{t = t}}", "t, t"}) {
    const std::string call =
        fmt::format("run code=`local t = {{}} for i = 1, 9000 do t[-i] = i print(i) end return {}`", result);
    EXPECT_LE(to_json(reply(view, call, Audience::kAgent)).size(), limits::kAgentPageBytes) << result;
  }
}

TEST(ScriptSession, KeepsGlobalsByName) {
  const View view = wall();
  ScriptSessions sessions;
  sessions.run(view, "a", "wall = bim.element(1) names = coroutine.wrap(function() coroutine.yield(wall.name) end)");
  EXPECT_THROW(sessions.run(view, "a", "error('x')"), Error);
  EXPECT_EQ(value_of(sessions.run(view, "a", "names()")), "North");
  EXPECT_EQ(value_of(sessions.run(view, "b", "type(wall)")), "nil");
}

TEST(ScriptSession, SurvivesATimeOut) {
  const View view = wall();
  ScriptSessions sessions({.time = std::chrono::milliseconds(500)});
  EXPECT_THROW(sessions.run(view, "a", "n = 1 while true do end"), Error);
  EXPECT_EQ(value_of(sessions.run(view, "a", "n")), "1");
}

TEST(ScriptSession, NeverMeetsAnotherView) {
  ScriptSessions sessions;
  std::optional<View> view = wall();
  sessions.run(*view, "a", "wall = bim.element(1)");
  const View other = wall();
  EXPECT_THAT(sessions.run(other, "a", "assert(not wall)").notes, Contains(HasSubstr("another model")));
  EXPECT_EQ(value_of(sessions.run(*view, "a", "wall.name")), "North");
  view.emplace(wall());  // At the same address.
  EXPECT_THAT(error_of([&] { sessions.run(*view, "a", "wall.name"); }, ErrorKind::kUsage),
              HasSubstr("starts afresh: its model was unloaded or has changed"));
}

TEST(ScriptSession, IsBoundedInNumberAndMemory) {
  const View view = wall();
  ScriptSessions sessions(kSmall);
  for (const char* name : {"a", "b", "a", "c"}) sessions.run(view, name, "n = (n or 0) + 1");
  EXPECT_EQ(value_of(sessions.run(view, "a", "n")), "2");
  EXPECT_THAT(sessions.run(view, "b", "n").notes, Contains(HasSubstr("took its room")));
  for (const char* name : {"a", "b"}) sessions.run(view, name, "s = {} for i = 1, 12 do s[i] = ('x'):rep(1e5) end");
  EXPECT_THAT(sessions.run(view, "a", "s").notes, Contains(HasSubstr("took its room")));
  EXPECT_THROW(sessions.run(view, "a", "while true do s = {s} end"), Error);
  EXPECT_THAT(sessions.run(view, "a", "s").notes, Contains(HasSubstr("ran out of memory")));
}

TEST(ScriptSession, ConcurrentCallsTakeTurns) {
  const View view = wall();
  ScriptSessions sessions;
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int call = 0; call < 50; ++call) sessions.run(view, "a", "for i = 1, 100 do n = (n or 0) + 1 end");
      });
    }
  }
  EXPECT_EQ(value_of(sessions.run(view, "a", "n")), "20000");
}

}  // namespace
}  // namespace bimq::test
