// An element's fields and methods.
#include <array>

#include "base/text.hpp"
#include "query/arguments.hpp"
#include "query/fields/stored.hpp"
#include "query/material_rows.hpp"
#include "query/relations.hpp"
#include "query/script/call_state.hpp"
#include "query/script/convert.hpp"
#include "query/script/handles.hpp"

namespace bimq::lua {
namespace {

ElementId self(lua_State* state) {
  const ElementId* element = element_at(state, 1);
  if (element == nullptr) fail(state, "call an element's method with a colon, as in e:get('FireRating')");
  return *element;
}

void push_values(lua_State* state, std::span<const Found> values) {
  if (values.size() <= 1) {
    push_datum(state, values.empty() ? Datum() : values[0].value.datum());
    return;
  }
  Datum list = Datum::list();
  for (const Found& found : values) list.push(found.value.datum());
  push_datum(state, list);
}

int get(lua_State* state) {
  const ElementId element = self(state);
  push_values(state, CallState::of(state).fields.find(element, text_at(state, 2)));
  return 1;
}

// As `element_detail` has it. This is the hot loop of most scripts, so no Datum is made for the row.
void push_property(lua_State* state, const Found& found) {
  lua_createtable(state, 0, 6);
  const auto set_text = [&](const char* key, std::string_view text) {
    if (text.empty()) return;
    push_text(state, text);
    lua_setfield(state, -2, key);
  };
  const auto set = [&](const char* key, const Datum& value) {
    push_datum(state, value);
    lua_setfield(state, -2, key);
  };
  set_text("pset", found.set);
  set_text("name", found.name);
  set("value", found.value.datum());
  set_text("unit", found.value.unit());
  if (found.origin == Found::Origin::kType) set_text("origin", "type");
  if (found.origin == Found::Origin::kOccurrence) set_text("origin", "occurrence");
  if (found.place.line != 0) set("line", found.place.line);
  if (const View& view = CallState::of(state).view; found.place.line != 0 && view.lines_need_source()) {
    const Origin origin = view.origin_of(found.place.ref);
    set_text("source", origin.file->name);
    set_text("sheet", origin.sheet);
  }
  if (found.unfilled) set("unfilled", true);
  if (found.redacted()) set("redacted", true);
}

int property(lua_State* state) {
  const ElementId element = self(state);
  const std::span<const Found> values = CallState::of(state).fields.find(element, text_at(state, 2));
  if (values.empty()) {
    lua_pushnil(state);
  } else {
    push_property(state, values[0]);
  }
  return 1;
}

std::vector<Found> stored(lua_State* state, bool attributes) {
  const ElementId element = self(state);
  CallState& call = CallState::of(state);
  call.fields.load();
  std::vector<Found> values;
  const auto wanted = [&](const PropertySet& set, const Property&) {
    return (set.kind == PropertySet::Kind::kAttributes) == attributes;
  };
  find_stored(call.view, element, wanted, values);
  for_each_set(call.view, element,
               [&](const PropertySet& set, Found::Origin) { call.add_flaws(set.flaws, set.place); });
  for (const Found& found : values) call.add_flaws(found.flaws, found.place);
  return values;
}

int properties(lua_State* state) {
  const std::vector<Found> values = stored(state, false);
  lua_createtable(state, static_cast<int>(values.size()), 0);
  lua_Integer count = 0;
  for (const Found& found : values) {
    push_property(state, found);
    lua_rawseti(state, -2, ++count);
  }
  // The order of the columns, should the script return the list.
  if (luaL_newmetatable(state, "properties") != 0) {
    Datum::List columns = {"pset", "name", "value", "unit", "origin"};
    const Datum cited = with_line(CallState::of(state).view, Datum::object(), {});
    for (const auto& [key, value] : *cited.members()) columns.emplace_back(key);
    push_datum(state, Datum::object().set("columns", std::move(columns)));
    lua_setfield(state, -2, "__index");
  }
  lua_setmetatable(state, -2);
  return 1;
}

// In the table on top of the stack. Of two values of one name, the first stays.
void set_value(lua_State* state, const Found& found) {
  const bool taken = push_raw_field(state, -1, found.name) != LUA_TNIL;
  lua_pop(state, 1);
  if (taken) return;
  push_text(state, found.name);
  push_datum(state, found.value.datum());
  lua_rawset(state, -3);
}

int psets(lua_State* state) {
  const std::vector<Found> values = stored(state, false);
  lua_newtable(state);
  for (const Found& found : values) {
    luaL_getsubtable(state, -1, std::string(found.set).c_str());
    set_value(state, found);
    lua_pop(state, 1);
  }
  return 1;
}

int attributes(lua_State* state) {
  const std::vector<Found> values = stored(state, true);
  lua_newtable(state);
  for (const Found& found : values) set_value(state, found);
  return 1;
}

int materials(lua_State* state) {
  const ElementId element = self(state);
  CallState& call = CallState::of(state);
  for (const MaterialPart& part : call.view.materials(element)) call.add_flaws(part.flaws, part.place);
  push_datum(state, material_rows(call.view, element));
  return 1;
}

// Each element once, the nearest first.
int related(lua_State* state) {
  const ElementId element = self(state);
  const lua_Integer depth = luaL_optinteger(state, 3, 1);
  luaL_argcheck(state, depth >= 0, 3, "the depth is negative");
  lua_settop(state, 2);
  const std::vector<const Way*> chosen = ways_named(split_list(plain_text(Converter(state).convert(2))));
  std::vector<ElementId> found;
  boost::unordered_flat_set<ElementId> seen;
  for (const Reached& one : walk(CallState::of(state).view, element, chosen, depth)) {
    if (seen.insert(one.neighbour.element).second) found.push_back(one.neighbour.element);
  }
  push_elements(state, found);
  return 1;
}

int is_a(lua_State* state) {
  const ElementId element = self(state);
  lua_pushboolean(state, CallState::of(state).class_filter(text_at(state, 2)).matches(element) ? 1 : 0);
  return 1;
}

int entity(lua_State* state) {
  push_entity(state, CallState::of(state).view[self(state)].ref);
  return 1;
}

int index(lua_State* state) {
  if (push_method(state)) return 1;
  if (lua_type(state, 2) != LUA_TSTRING) fail(state, "an element is not a list; its fields have names, as in e.name");
  const View& view = CallState::of(state).view;
  const Element& element = view[self(state)];
  const std::string_view key = text_at(state, 2);
  const bool cites = key == "line" || key == "source" || key == "id_kind" || (key == "sheet" && view.has_sheets());
  if (!cites && key != "ref") return get(state);
  // Scripts use a ref as a key and to look an element up, so among several files it names its own.
  push_datum(state, cites ? citation(view, element.id, element.place())[key] : Datum(view.name_of_ref(element.ref)));
  return 1;
}

int element_text(lua_State* state) {
  const Element& element = CallState::of(state).view[self(state)];
  const std::string name = element.name.empty() ? "" : in_quotes(element.name) + " ";
  push_text(state, fmt::format("{} {}{}", element.ifc_class->name, name, element.id));
  return 1;
}

constexpr auto kMethods = std::to_array<luaL_Reg>({
    {"attributes", guarded<attributes>},
    {"entity", guarded<entity>},
    {"get", guarded<get>},
    {"is_a", guarded<is_a>},
    {"materials", guarded<materials>},
    {"properties", guarded<properties>},
    {"property", guarded<property>},
    {"psets", guarded<psets>},
    {"related", guarded<related>},
});

}  // namespace

std::span<const luaL_Reg> element_methods() { return kMethods; }

void define_elements(lua_State* state) {
  define_handle(state, kElementType, kMethods, guarded<index>, guarded<element_text>);
}

}  // namespace bimq::lua
