// An entity is one statement, as `cite` shows it, with its attributes by name.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "query/script/call_state.hpp"
#include "query/script/convert.hpp"
#include "query/script/handles.hpp"

namespace bimq::lua {
namespace {

uint64_t own_ref(lua_State* state) {
  const uint64_t* ref = entity_at(state, 1);
  if (ref == nullptr) fail(state, "call an entity's method with a colon, as in x:attributes()");
  return *ref;
}

std::string own_name(lua_State* state) { return CallState::of(state).view.name_of_ref(own_ref(state)); }

const Statement& statement(lua_State* state) {
  const Statement* found = CallState::of(state).statement(own_ref(state));
  if (found == nullptr) throw usage_error("{} is not in the model, or the policy does not show it", own_name(state));
  return *found;
}

std::span<const Statement::Attribute> attributes_of(lua_State* state) {
  const Statement& found = statement(state);
  if (!found.unreadable.empty()) throw Error(ErrorKind::kInput, found.unreadable);
  return found.attributes;
}

// Null for an attribute that only other classes have, so that a script can walk a mixed list.
const WrittenValue* attribute(lua_State* state) {
  const std::span<const Statement::Attribute> all = attributes_of(state);
  if (lua_type(state, 2) == LUA_TNUMBER) {
    const auto position = static_cast<size_t>(luaL_checkinteger(state, 2)) - 1;
    return position < all.size() ? &all[position].value : nullptr;
  }
  const std::string_view name = text_at(state, 2);
  const auto found = std::ranges::find_if(all, [&](const auto& one) { return equals_ignoring_case(one.name, name); });
  if (found != all.end()) return &found->value;
  std::vector<std::string> names;
  for (const Statement::Attribute& one : all) names.push_back(one.name);
  CallState::of(state).note(fmt::format("{} has no attribute {}. It has: {}.", statement(state).ifc_class->name,
                                        in_quotes(name), join_some(names, 30)));
  return nullptr;
}

void push_written(lua_State* state, const WrittenValue& value) {
  luaL_checkstack(state, 2, nullptr);
  switch (value.kind) {
    case WrittenValue::Kind::kReference: push_entity(state, value.ref); return;
    case WrittenValue::Kind::kPlain:
      if (value.plain.real() != nullptr) CallState::of(state).met_raw_numbers = true;
      push_datum(state, value.plain);
      return;
    case WrittenValue::Kind::kList: break;
  }
  lua_createtable(state, static_cast<int>(value.items.size()), 0);
  lua_Integer count = 0;
  for (const WrittenValue& item : value.items) {
    push_written(state, item);
    lua_rawseti(state, -2, ++count);
  }
}

int get_attribute(lua_State* state) {
  const WrittenValue* value = attribute(state);
  push_written(state, value != nullptr ? *value : WrittenValue());
  return 1;
}

int type_of(lua_State* state) {
  const WrittenValue* value = attribute(state);
  push_datum(state, Datum::text_or_null(value != nullptr ? std::string_view(value->type) : ""));
  return 1;
}

int all_attributes(lua_State* state) {
  const std::span<const Statement::Attribute> all = attributes_of(state);
  lua_createtable(state, 0, static_cast<int>(all.size()));
  for (const Statement::Attribute& one : all) {
    push_written(state, one.value);
    lua_setfield(state, -2, one.name.c_str());
  }
  return 1;
}

int entity_is_a(lua_State* state) {
  const schema::Class& own = *statement(state).ifc_class;
  const std::string_view name = text_at(state, 2);
  const schema::Schema& schema = *CallState::of(state).view.facts().schema;
  lua_pushboolean(state, own.is(schema::Term(name)) || own.is_a(schema::class_named(name, schema).term) ? 1 : 0);
  return 1;
}

int as_element(lua_State* state) {
  const std::vector<ElementId> found = CallState::of(state).view.with_id(own_name(state));
  push_element(state, found.empty() ? kNoElement : found[0]);
  return 1;
}

int index_entity(lua_State* state) {
  if (push_method(state)) return 1;
  const std::string_view key = lua_type(state, 2) == LUA_TSTRING ? text_at(state, 2) : "";
  if (key == "ref" || key == "id") {
    push_text(state, own_name(state));
  } else if (key == "type") {
    push_text(state, statement(state).ifc_class->name);
  } else if (key == "line") {
    lua_pushinteger(state, statement(state).place.line);
  } else if (const View& view = CallState::of(state).view;
             view.lines_need_source() && (key == "source" || key == "sheet")) {
    push_datum(state, citation(view, {}, statement(state).place)[key]);
  } else if (key == "statement") {
    push_text(state, statement(state).text);
  } else {
    return get_attribute(state);
  }
  return 1;
}

int entity_text(lua_State* state) {
  const Statement* found = CallState::of(state).statement(own_ref(state));
  push_text(state, found != nullptr ? found->text : own_name(state));
  return 1;
}

constexpr auto kEntityMethods = std::to_array<luaL_Reg>({
    {"attributes", guarded<all_attributes>},
    {"element", guarded<as_element>},
    {"get", guarded<get_attribute>},
    {"is_a", guarded<entity_is_a>},
    {"type_of", guarded<type_of>},
});

}  // namespace

std::span<const luaL_Reg> entity_methods() { return kEntityMethods; }

void define_entities(lua_State* state) {
  define_handle(state, kEntityType, kEntityMethods, guarded<index_entity>, guarded<entity_text>);
}

}  // namespace bimq::lua
