#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "model/flaws.hpp"
#include "model/value.hpp"

namespace bimq {

// The name of a property or set. A model holds each once, so equal names are at the same address.
struct Name {
  std::string_view text;
  std::string_view key;  // name_key(text)
  uint64_t key_hash = 0;
};

struct Property {
  const Name* name = nullptr;
  Value value;
  uint64_t ref = 0;
  uint32_t line = 0;
  Flaws flaws;
  bool unfilled = false;

  [[nodiscard]] Place place() const { return {ref, line}; }
  [[nodiscard]] bool redacted() const { return value.kind() == Value::Kind::kRedacted; }
};

struct PropertySet {
  enum class Kind : uint8_t { kProperties, kQuantities, kAttributes };

  const Name* name = nullptr;
  std::span<const Property> properties;
  Place place;
  Kind kind = Kind::kProperties;
  Flaws flaws;
};

using PropertySets = std::span<const PropertySet* const>;

inline constexpr std::string_view kAttributesSet = "Attributes";

// No value, a blank, "n/a", or the field's own name, as Revit writes for an empty parameter.
bool is_unfilled(const Value& value, const Name& field);

}  // namespace bimq
