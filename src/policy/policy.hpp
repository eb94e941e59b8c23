#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "policy/field_rules.hpp"
#include "schema/class.hpp"

namespace bimq {

// What an owner lets others see. A list that is absent restricts nothing; an empty one allows nothing.
struct Policy {
  std::string name;

  std::optional<std::vector<std::string>> roots;  // Absolute, but with any links still in them.
  std::optional<uint64_t> max_bytes;
  std::optional<std::vector<std::string>> queries;
  std::optional<std::vector<std::string>> storeys;
  bool include_unplaced = false;
  std::optional<std::vector<const schema::Class*>> types;
  FieldRules fields;
  std::optional<size_t> max_results;

  [[nodiscard]] bool hides_elements() const { return storeys || types; }
  [[nodiscard]] bool allows_query(std::string_view primitive) const;
  // Throws a Refusal unless it does.
  void require_query(std::string_view primitive) const;
};

}  // namespace bimq
