// The table `bim`: the primitives, and the ways to an element or entity.
#include <algorithm>
#include <array>

#include "policy/policy.hpp"
#include "query/registry.hpp"
#include "query/script/call_state.hpp"
#include "query/script/convert.hpp"
#include "query/script/handles.hpp"
#include "query/script/meter.hpp"
#include "query/selection.hpp"
#include "query/shaping.hpp"

namespace bimq::lua {
namespace {

// A table of arguments, or a value for the parameter `lone`.
Datum given_arguments(lua_State* state, std::string_view function, std::string_view lone) {
  if (lua_gettop(state) > 1) throw usage_error("bim.{0} takes one table, as in bim.{0}{{key = value}}", function);
  lua_settop(state, 1);
  Datum given = Converter(state).convert(1);
  if (given.is_null() || given == Datum::list()) return Datum::object();
  if (given.members() != nullptr) return given;
  if (lone.empty()) throw usage_error("bim.{0} takes named arguments, as in bim.{0}{{key = value}}", function);
  return Datum::object().set(lone, std::move(given));
}

// Through a metatable, so that pairs and # see only the rows.
void attach(lua_State* state, const Datum& extras) {
  push_datum(state, Datum::object().set("__index", extras));
  lua_setmetatable(state, -2);
}

// Gives the keys of the rows, in the order in which they first come.
std::vector<std::string> push_rows(lua_State* state, const Answer& answer, size_t first, size_t count) {
  std::vector<std::string> columns;
  lua_createtable(state, static_cast<int>(count), 0);
  for (size_t at = 0; at < count; ++at) {
    Meter::of(state).tick(state);
    const Datum row = answer.row(first + at);
    for (const auto& [key, value] : *row.members()) {
      if (std::ranges::find(columns, key) == columns.end()) columns.push_back(key);
    }
    push_datum(state, row);
    lua_rawseti(state, -2, static_cast<lua_Integer>(at) + 1);
  }
  return columns;
}

// Its upvalue is the primitive's name.
int run_primitive(lua_State* state) {
  const Primitive& primitive = primitive_named(text_at(state, lua_upvalueindex(1)));
  CallState& call = CallState::of(state);
  const Policy* policy = call.view.policy();
  if (policy != nullptr) policy->require_query(primitive.name);
  const auto required = std::ranges::find_if(primitive.parameters, &Parameter::required);
  const Arguments arguments(
      primitive.parameters,
      given_arguments(state, primitive.name, required != primitive.parameters.end() ? required->name : ""));
  Answer answer = primitive.run(call.view, arguments);
  shape(call.view, arguments, answer);

  const size_t first = std::min(arguments.count("offset", 0), answer.row_count);
  const size_t wanted = std::min(arguments.count("limit", SIZE_MAX), answer.row_count - first);
  const size_t count = std::min(wanted, policy != nullptr ? policy->max_results.value_or(SIZE_MAX) : SIZE_MAX);
  if (count < wanted) {
    answer.note("The policy's max_results gave the script {} of {} rows; `offset` moves on.", count, answer.row_count);
  }

  call.take_notes(answer, fmt::format("bim.{}", primitive.name));
  call.fields.expect(answer.elements);
  const std::vector<std::string> columns = push_rows(state, answer, first, count);
  attach(state, Datum::object()
                    .set("total", answer.row_count)
                    .set("truncated", first + count < answer.row_count)
                    .set("summary", answer.summary)
                    .set("notes", notes_of(CallState::of(state).view, answer))
                    .set("columns", columns));
  return 1;
}

int select_elements(lua_State* state) {
  CallState& call = CallState::of(state);
  const Arguments arguments(filter_parameters(), given_arguments(state, "select", "where"));
  Answer answer;
  const Selection selection = select(call.view, arguments, answer, {.with_types = true});
  call.take_notes(answer, "bim.select");
  push_elements(state, selection.elements);
  attach(state, Datum::object().set("notes", notes_of(CallState::of(state).view, answer)));
  return 1;
}

int find_element(lua_State* state) {
  const View& view = CallState::of(state).view;
  // A row stands for its element. Its source and ref tell apart those that share an id.
  std::string source;
  if (lua_istable(state, 1)) {
    if (view.has_several_files() && push_raw_field(state, 1, "source") == LUA_TSTRING) source = text_at(state, -1);
    if (push_raw_field(state, 1, "ref") != LUA_TNIL || push_raw_field(state, 1, "id") != LUA_TNIL)
      lua_replace(state, 1);
  }
  std::string id = id_at(state, 1);
  if (id.starts_with('#')) id.insert(0, source);
  view.require_one_file(id);
  const std::vector<ElementId> found = view.with_id(id);
  push_element(state, found.empty() ? kNoElement : found[0]);
  return 1;
}

int find_entity(lua_State* state) {
  const View& view = CallState::of(state).view;
  const std::string id = id_at(state, 1);
  view.require_one_file(id, /*any_statement=*/true);
  if (const std::vector<ElementId> found = view.with_id(id); !found.empty() && view.refs_named(id).size() != 1) {
    push_entity(state, view[found[0]].ref);
  } else if (!found.empty()) {
    const uint64_t named = view.refs_named(id)[0];  // Of an element that files share, that file's statement.
    push_entity(state, view.has_several_files() && view.statement(named) ? named : view[found[0]].ref);
  } else if (const std::vector<Statement> others = view.other_statements(id); !others.empty()) {
    push_entity(state, others[0].place.ref);
  } else {
    lua_pushnil(state);
  }
  return 1;
}

}  // namespace

void open_bim(lua_State* state, bool with_primitives) {
  define_elements(state);
  define_entities(state);
  lua_newtable(state);
  for (const Primitive& primitive : primitives()) {
    if (primitive.run == nullptr) continue;  // A script inside a script would have limits of its own.
    if (!with_primitives && primitive.name != "sql") continue;
    push_text(state, primitive.name);
    lua_pushvalue(state, -1);
    lua_pushcclosure(state, guarded<run_primitive>, 1);
    lua_rawset(state, -3);
  }
  set_functions(state, std::to_array<luaL_Reg>({{"element", guarded<find_element>},
                                                {"entity", guarded<find_entity>},
                                                {"select", guarded<select_elements>}}));
  lua_setglobal(state, "bim");
}

}  // namespace bimq::lua
