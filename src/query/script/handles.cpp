#include "query/script/handles.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/text.hpp"
#include "query/script/call_state.hpp"

namespace bimq::lua {
namespace {

// Handles are found by ref. The memory that a table keyed by ElementId takes would hint at the hidden elements.
template <typename Content>
void push_handle(lua_State* state, const char* type, const char* cache, uint64_t ref, Content content) {
  luaL_checkstack(state, 4, nullptr);
  push_private_table(state, cache);
  if (lua_rawgeti(state, -1, static_cast<lua_Integer>(ref)) == LUA_TNIL) {
    lua_pop(state, 1);
    *static_cast<Content*>(lua_newuserdatauv(state, sizeof(Content), 0)) = content;
    luaL_setmetatable(state, type);
    lua_pushvalue(state, -1);
    lua_rawseti(state, -3, static_cast<lua_Integer>(ref));
  }
  lua_remove(state, -2);
}

}  // namespace

const ElementId* element_at(lua_State* state, int index) {
  return static_cast<const ElementId*>(luaL_testudata(state, index, kElementType));
}

const uint64_t* entity_at(lua_State* state, int index) {
  return static_cast<const uint64_t*>(luaL_testudata(state, index, kEntityType));
}

void push_element(lua_State* state, ElementId element) {
  if (element == kNoElement || !CallState::of(state).view[element].listed) {
    lua_pushnil(state);
  } else {
    push_handle(state, kElementType, "bimq.elements", CallState::of(state).view[element].ref, element);
  }
}

void push_elements(lua_State* state, std::span<const ElementId> elements) {
  CallState::of(state).fields.expect(elements);
  lua_createtable(state, static_cast<int>(elements.size()), 0);
  lua_Integer count = 0;
  for (const ElementId element : elements) {
    push_element(state, element);
    lua_rawseti(state, -2, ++count);
  }
}

void push_entity(lua_State* state, uint64_t ref) { push_handle(state, kEntityType, "bimq.entities", ref, ref); }

std::string id_at(lua_State* state, int index) {
  const View& view = CallState::of(state).view;
  if (const ElementId* element = element_at(state, index)) return view.name_of_ref(view[*element].ref);
  if (const uint64_t* ref = entity_at(state, index)) return view.name_of_ref(*ref);
  if (lua_type(state, index) == LUA_TNUMBER)
    return "#" + std::to_string(static_cast<uint64_t>(luaL_checkinteger(state, index)));
  const std::string id(trim(text_at(state, index)));
  return std::ranges::all_of(id, is_digit) && view.with_id(id).empty() ? "#" + id : id;
}

void define_handle(lua_State* state, const char* type, std::span<const luaL_Reg> methods, lua_CFunction index,
                   lua_CFunction tostring) {
  luaL_newmetatable(state, type);
  lua_newtable(state);
  set_functions(state, methods);
  lua_pushcclosure(state, index, 1);
  lua_setfield(state, -2, "__index");
  lua_pushcfunction(state, tostring);
  lua_setfield(state, -2, "__tostring");
  lua_pushstring(state, type);
  lua_setfield(state, -2, "__metatable");
  lua_pop(state, 1);
}

bool push_method(lua_State* state) {
  lua_pushvalue(state, 2);
  return lua_rawget(state, lua_upvalueindex(1)) != LUA_TNIL;
}

}  // namespace bimq::lua
