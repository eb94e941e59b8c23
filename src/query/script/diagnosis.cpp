#include "query/script/diagnosis.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "policy/refusal.hpp"
#include "query/script/convert.hpp"
#include "query/script/handles.hpp"

namespace bimq::lua {
namespace {

constexpr size_t kMessageBytes = 2000;
constexpr size_t kNotesShown = 5;

// The string keys of the table on top of the stack, which it pops.
void take_keys(lua_State* state, const std::string& prefix, std::vector<std::string>& names) {
  if (lua_istable(state, -1)) {
    for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1)) {
      Meter::of(state).tick(state);
      if (lua_type(state, -2) == LUA_TSTRING) names.push_back(prefix + std::string(text_at(state, -2).substr(0, 100)));
    }
  }
  lua_pop(state, 1);
}

void add_locals(lua_State* state, std::vector<std::string>& names) {
  lua_Debug frame;
  if (lua_getstack(state, 1, &frame) == 0) return;
  for (int at = 1;; ++at, lua_pop(state, 1)) {
    const char* name = lua_getlocal(state, &frame, at);
    if (name == nullptr) return;
    if (*name != '(') names.emplace_back(name);
  }
}

std::vector<std::string> known_names(lua_State* state, std::string_view kind, bool called) {
  std::vector<std::string> names;
  lua_pushglobaltable(state);
  for (const char* library : {"bim", "coroutine", "math", "string", "table", "tools", "utf8"}) {
    if (!called || (kind == "method" && std::string_view(library) != "string")) continue;
    push_raw_field(state, -1, library);
    take_keys(state, kind == "method" ? "" : fmt::format("{}.", library), names);
  }
  if (kind == "global") {
    take_keys(state, "", names);
    add_locals(state, names);
  } else if (kind == "method") {
    for (const luaL_Reg& method : element_methods()) names.emplace_back(method.name);
    for (const luaL_Reg& method : entity_methods()) names.emplace_back(method.name);
  }
  return names;
}

std::string hint_for(lua_State* state, const std::string& message) {
  static const RE2 kNil(R"(attempt to (\w+) [a-z ]*a nil value \((global|field|method) '(\w+)'\))");
  static const RE2 kAbsent("io|os|debug|package|require|load|loadfile|loadstring|dofile|random|randomseed|dump");
  std::string action;
  std::string kind;
  std::string name;
  if (!RE2::PartialMatch(message, kNil, &action, &kind, &name) || (kind != "global" && action != "call")) return {};
  if (RE2::FullMatch(name, kAbsent)) return ". Scripts have no files, clock, randomness, modules or loading of code";
  std::vector<std::string> names = known_names(state, kind, action == "call");
  std::erase(names, name);
  const std::vector<std::string> near = nearest(name, names);
  return near.empty() ? "" : fmt::format(". Did you mean: {}?", join(near));
}

std::string limit_passed(const Meter& meter) {
  const ScriptLimits& limits = meter.limits();
  const auto in_mebibytes = [](size_t bytes) { return static_cast<double>(bytes) / limits::kMiB; };
  switch (meter.stopped()) {
    case Stop::kTime:
      return fmt::format("stopped at the time limit of {} s", std::chrono::duration<double>(limits.time).count());
    case Stop::kLongString:
      return fmt::format("stopped at the limit of {} MiB for one string", in_mebibytes(limits.string_bytes));
    default: return fmt::format("stopped at the memory limit of {} MiB", in_mebibytes(limits.memory_bytes));
  }
}

}  // namespace

int describe_error(lua_State* state) {
  if (Meter::of(state).stopped() != Stop::kNone) return 1;
  std::string message = printed_text(state, 1);
  if (CallState::of(state).raised_as(message) == nullptr) {
    message = abridged(message, kMessageBytes);
    message += hint_for(state, message);
  }
  static const RE2 kInTool(R"(^\w+\.lua:\d+:)");
  const bool placed = message.starts_with(fmt::format("{}:", kScriptName)) || RE2::PartialMatch(message, kInTool);
  if (const int line = current_line(state); line > 0 && !placed) {
    message = fmt::format("{}: {}", place_of(kScriptName, line), message);
  }
  push_text(state, message);
  return 1;
}

void throw_failure(std::string_view message, const Meter& meter, const CallState& call) {
  if (meter.stopped() == Stop::kCancelled) throw Error(ErrorKind::kCancelled, "cancelled");
  if (meter.stopped() == Stop::kSystemMemory) throw std::bad_alloc();
  const bool stopped = meter.stopped() != Stop::kNone;
  const CallState::Raised* raised = stopped ? nullptr : call.raised_as(message);
  if (raised != nullptr && !raised->rule.empty()) throw Refusal(raised->rule, raised->message);

  std::string text = abridged(message, 2 * kMessageBytes);
  if (text.ends_with("C stack overflow")) text += ": the code, or its calls, are nested too deeply";
  if (stopped) {
    const int line = meter.stopped_at_line();
    text =
        fmt::format("{}: {}", line > 0 ? place_of(kScriptName, line) : std::string(kScriptName), limit_passed(meter));
  } else if (const std::vector<std::string> notes = call.notes(); !notes.empty()) {
    // A misspelt field reads as nil and fails later, and its note has the near names.
    text += "\nNotes: " + join(std::span(notes).last(std::min(notes.size(), kNotesShown)), " ");
  }
  if (!call.output.empty()) text += fmt::format("\nPrinted before:\n{}", trim(call.output.text()));
  throw Error(raised != nullptr ? raised->kind : ErrorKind::kUsage, text);
}

}  // namespace bimq::lua
