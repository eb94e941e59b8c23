#pragma once

#include <cstdint>
#include <string_view>

#include "model/flaws.hpp"
#include "schema/class.hpp"

namespace bimq {

// An element's position in its model, where they are ordered by id, bytewise, and then by ref.
using ElementId = uint32_t;
inline constexpr ElementId kNoElement = UINT32_MAX;

// Anything with an identity of its own: a product, a type, the project, a system. Absent text is empty.
struct Element {
  std::string_view id;
  std::string_view name;
  std::string_view long_name;
  std::string_view description;
  std::string_view tag;
  std::string_view object_type;
  std::string_view predefined_type;  // Its own or its type's; a user-defined one is resolved to its text.
  std::string_view family;           // Revit's.
  const schema::Class* ifc_class = nullptr;
  uint64_t ref = 0;
  uint32_t line = 0;

  ElementId type = kNoElement;
  ElementId parent = kNoElement;  // Its container, whole or host. Following parents always ends.
  ElementId storey = kNoElement;  // None for a storey itself.
  ElementId space = kNoElement;
  Flaws flaws;
  bool user_defined_type = false;
  bool listed = true;  // Not so if a policy withholds it.

  [[nodiscard]] Place place() const { return {ref, line}; }
  [[nodiscard]] bool is_a(schema::Term other) const { return ifc_class->is_a(other); }
};

}  // namespace bimq
