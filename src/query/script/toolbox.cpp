#include "query/script/toolbox.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "query/call.hpp"
#include "query/script/interpreter.hpp"
#include "query/script/sessions.hpp"
#include "query/script/stack.hpp"

namespace bimq {
namespace {

[[noreturn]] void reject(const LuaTool& tool, const std::string& cause) {
  throw Error(ErrorKind::kInput, cause, tool.name + ".lua");
}

bool is_plain_name(std::string_view name) {
  static const RE2 kName("[a-z][a-z0-9_]{0,55}");
  return RE2::FullMatch(name, kName);
}

void check(const LuaTool& tool) {
  if (!is_plain_name(tool.name)) {
    reject(tool, "a tool's name is up to 56 small letters, digits and underscores, and starts with a letter");
  }
  // What the server, `ask` and `learn` offer besides the primitives. A test tries the name of all that they offer.
  constexpr auto kTaken = std::to_array<std::string_view>({"abstain", "diff", "models", "propose", "skip"});
  if (find_primitive(tool.name) != nullptr || std::ranges::count(kTaken, tool.name) > 0) {
    reject(tool, "a built-in tool has that name");
  }
  if (!is_utf8(tool.code)) reject(tool, "this is not UTF-8 text");
  const std::unique_ptr<lua_State, decltype(&lua_close)> state(luaL_newstate(), lua_close);
  if (!state) throw std::bad_alloc();
  const std::string chunk = fmt::format("={}.lua", tool.name);
  if (luaL_loadbufferx(state.get(), tool.code.data(), tool.code.size(), chunk.c_str(), "t") != LUA_OK) {
    throw Error(ErrorKind::kInput, std::string(lua::text_at(state.get(), -1)));
  }
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trim(text.substr(word.size()));
  return word;
}

Parameter parameter_of(const LuaTool& tool, std::string_view text) {
  constexpr auto kKinds = std::to_array<std::string_view>({"text", "count", "number", "flag", "list"});  // As Kind.
  Parameter parameter{.name = take_word(text)};
  parameter.required = !parameter.name.ends_with('?');
  if (!parameter.required) parameter.name.remove_suffix(1);
  const auto* const kind = std::ranges::find(kKinds, take_word(text));
  if (kind == kKinds.end() || !is_plain_name(parameter.name)) {
    reject(tool,
           "a parameter reads `-- @param name kind Description`, with `name?` if it is optional, and the kind "
           "text, count, number, flag or list");
  }
  parameter.kind = static_cast<Parameter::Kind>(kind - kKinds.begin());
  parameter.description = text;
  return parameter;
}

// Gives the description.
std::string read_comment(const LuaTool& tool, std::vector<Parameter>& parameters) {
  std::vector<std::string> lines;
  for (std::string_view line : split(tool.code, '\n')) {
    if (!line.starts_with("--")) break;
    line = trim(line.substr(std::min(line.find_first_not_of('-'), line.size())));
    if (std::string_view rest = line; take_word(rest) == "@param") {
      parameters.push_back(parameter_of(tool, rest));
    } else if (!line.empty()) {
      lines.emplace_back(line);
    }
  }
  if (lines.empty()) reject(tool, "a tool starts with a -- comment that says what it does");
  for (const Parameter& parameter : paging_parameters()) parameters.emplace_back(parameter).shared = true;
  for (const Parameter& parameter : parameters) {
    if (parameter.name == "model" || std::ranges::count(parameters, parameter.name, &Parameter::name) > 1) {
      reject(tool, fmt::format("the name {} is taken; call the parameter something else", in_quotes(parameter.name)));
    }
  }
  return join(lines, " ");
}

}  // namespace

Toolbox::Toolbox(std::vector<LuaTool> tools) : tools_(std::move(tools)) {
  std::ranges::sort(tools_, {}, &LuaTool::name);
  descriptions_.reserve(tools_.size());
  for (const LuaTool& tool : tools_) {
    check(tool);
    Primitive& primitive = primitives_.emplace_back(Primitive{.name = tool.name, .counts_as = "run"});
    primitive.description = descriptions_.emplace_back(read_comment(tool, primitive.parameters));
    primitive.run_in_session = [&tool](const View& view, const Arguments& arguments, ScriptSessions& sessions) {
      return Interpreter(sessions.limits(), sessions.library()).run_tool(view, tool.name, arguments.values());
    };
  }
}

}  // namespace bimq
