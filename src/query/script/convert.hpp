#pragma once

#include <string>
#include <vector>

#include "base/datum.hpp"
#include "query/script/stack.hpp"

namespace bimq::lua {

// Null is nil.
void push_datum(lua_State* state, const Datum& value);

// Makes Datums of Lua's values, without running any metamethod. An element becomes its id, and an entity its ref.
// All that one Converter makes counts against the memory limit, since a table can hold another many times over.
class Converter {
 public:
  explicit Converter(lua_State* state);

  Datum convert(int index);
  // Counts what is made besides.
  void spend(size_t bytes);

 private:
  Datum convert_table(int index);

  lua_State* state_;
  size_t room_;
  std::vector<const void*> enclosing_;
};

// The length of a table whose keys are 1 to n, and `ignored` if that is given. -1 for any other value.
lua_Integer list_length(lua_State* state, int index, std::string_view ignored = {});

// As tostring gives it: "table: 12".
std::string text_of(lua_State* state, int index);
// As %p gives it: "12".
std::string identity_of(lua_State* state, int index);
// As print gives it: a table's content, as JSON.
std::string printed_text(lua_State* state, int index);

}  // namespace bimq::lua
