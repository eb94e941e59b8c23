#include "query/script/interpreter.hpp"

#include "query/script/convert.hpp"
#include "query/script/diagnosis.hpp"
#include "query/script/handles.hpp"
#include "query/script/library.hpp"
#include "query/script/result.hpp"

namespace bimq {
namespace lua {
namespace {

struct Job {
  std::string_view code;
  const Datum& argument;  // The script's `...`, unless null.
  Answer answer;
  size_t uncited_rows = 0;
};

// In pieces, so that the time limit holds while Lua compiles.
const char* read_piece(lua_State* state, void* rest, size_t* size) {
  constexpr size_t kPieceBytes = 1024;
  Meter::of(state).check(state);
  std::string_view& code = *static_cast<std::string_view*>(rest);
  const std::string_view piece = code.substr(0, kPieceBytes);
  code.remove_prefix(piece.size());
  *size = piece.size();
  return piece.data();
}

// Pushes the function, or else the error. Text only: bytecode is not checked by Lua, and can do anything.
bool compile(lua_State* state, std::string_view code) {
  return lua_load(state, read_piece, &code, fmt::format("={}", kScriptName).c_str(), "t") == LUA_OK;
}

int execute(lua_State* state) {
  Job& job = *static_cast<Job*>(lua_touserdata(state, 1));
  lua_pop(state, 1);
  if (job.code.starts_with("\uFEFF")) job.code.remove_prefix(3);
  // A lone expression needs no `return`, as at Lua's own prompt.
  if (!compile(state, fmt::format("return {}", job.code))) {
    lua_pop(state, 1);
    if (!compile(state, job.code)) return lua_error(state);
  }
  if (!job.argument.is_null()) push_datum(state, job.argument);
  lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
  luaL_checkstack(state, LUA_MINSTACK, nullptr);
  job.uncited_rows = take_result(state, job.answer);
  Meter::of(state).check(state);
  return 0;
}

int open_all(lua_State* state) {
  const ScriptLibrary& library = *static_cast<const ScriptLibrary*>(lua_touserdata(state, 1));
  lua_pop(state, 1);
  open_library(state);
  open_bim(state, library.primitives);
  if (library.toolbox) open_tools(state, *library.toolbox);
  return 0;
}

void complete(Job& job, const CallState& call) {
  Answer& answer = job.answer;
  if (!call.output.empty()) {
    answer.summary.members()->emplace(answer.summary.members()->begin(), "output", call.output.text());
  }
  if (call.output.cut())
    answer.note("The output is too long: its start and end are shown. Returned rows come in pages.");
  if (job.uncited_rows > 0) {
    answer.note("{} of {} rows are uncited: they hold no `id` of the model.", job.uncited_rows, answer.row_count);
  } else if (answer.row_count == 0 && !answer.summary.members()->empty()) {
    answer.note("The result is uncited: return elements, or rows with an `id`, for citations.");
  }
  for (std::string& note : call.notes()) answer.notes.push_back(std::move(note));
}

}  // namespace
}  // namespace lua

struct Interpreter::State {
  ScriptLibrary library;
  lua::Meter meter;
  lua::CallState* call = nullptr;
  std::unique_ptr<lua_State, decltype(&lua_close)> main{lua_newstate(lua::Meter::allocate, &meter), lua_close};
};

Interpreter::Interpreter(const ScriptLimits& limits, ScriptLibrary library)
    : state_(new State{.library = std::move(library), .meter = lua::Meter(limits)}) {
  lua_State* state = state_->main.get();
  if (state == nullptr) throw std::bad_alloc();
  *static_cast<lua::CallState***>(lua_getextraspace(state)) = &state_->call;
  lua_pushcfunction(state, lua::open_all);
  lua_pushlightuserdata(state, &state_->library);
  if (lua_pcall(state, 1, 0, 0) != LUA_OK) throw Error(ErrorKind::kSystem, "cannot start Lua");
}

Interpreter::~Interpreter() = default;

Answer Interpreter::run(const View& view, std::string_view code) { return run(view, code, {}); }

Answer Interpreter::run_tool(const View& view, std::string_view name, const Datum& arguments) {
  return run(view, fmt::format("tools['{}'](...)", name), arguments);
}

Answer Interpreter::run(const View& view, std::string_view code, const Datum& argument) {
  lua_State* state = state_->main.get();
  lua::Meter& meter = state_->meter;
  const lua::CallState call(state, view, meter.limits());
  lua::Job job{.code = code, .argument = argument};
  job.answer.list_rows({});
  lua_settop(state, 0);
  lua_pushcfunction(state, lua::guarded<lua::describe_error>);
  lua_pushcfunction(state, lua::guarded<lua::execute>);
  lua_pushlightuserdata(state, &job);
  meter.start(state);
  if (lua_pcall(state, 1, 0, 1) != LUA_OK) {
    lua::throw_failure(lua_type(state, -1) == LUA_TSTRING ? lua::text_at(state, -1) : "the script failed", meter, call);
  }
  lua::complete(job, call);
  return std::move(job.answer);
}

bool Interpreter::ran_out_of_memory() const {
  return state_->meter.stopped() == lua::Stop::kMemory || state_->meter.stopped() == lua::Stop::kSystemMemory;
}

size_t Interpreter::settle() {
  lua_settop(state_->main.get(), 0);
  lua_gc(state_->main.get(), LUA_GCCOLLECT);
  return state_->meter.bytes();
}

}  // namespace bimq
