#pragma once

#include <span>
#include <string>

#include "model/element.hpp"
#include "query/script/stack.hpp"

namespace bimq {
class Toolbox;
}

// Elements and entities as a script holds them: opaque, and one object for each, so that they can be keys.
namespace bimq::lua {

inline constexpr const char* kElementType = "element";
inline constexpr const char* kEntityType = "entity";

// Null if the value is something else.
const ElementId* element_at(lua_State* state, int index);
const uint64_t* entity_at(lua_State* state, int index);

// Pushes nil for kNoElement.
void push_element(lua_State* state, ElementId element);
void push_elements(lua_State* state, std::span<const ElementId> elements);
// Its statement is read only when the script looks into it.
void push_entity(lua_State* state, uint64_t ref);

// A GlobalId or #ref, from that text, a number, an element or an entity.
std::string id_at(lua_State* state, int index);

// Makes the metatable of one kind. `index` gets the table of methods as its upvalue.
void define_handle(lua_State* state, const char* type, std::span<const luaL_Reg> methods, lua_CFunction index,
                   lua_CFunction tostring);
// For `index`: pushes the method that the key names, if there is one.
bool push_method(lua_State* state);

void define_elements(lua_State* state);
void define_entities(lua_State* state);
std::span<const luaL_Reg> element_methods();
std::span<const luaL_Reg> entity_methods();

// These set the globals `bim` and `tools`. The toolbox must outlive the state.
void open_bim(lua_State* state, bool with_primitives);
void open_tools(lua_State* state, const Toolbox& toolbox);

}  // namespace bimq::lua
