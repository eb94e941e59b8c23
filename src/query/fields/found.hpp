#pragma once

#include <string>
#include <string_view>

#include "model/property.hpp"

namespace bimq {

// One value that a field has on one element.
struct Found {
  enum class Origin : uint8_t { kOccurrence, kType, kBuiltIn, kComputed };

  Value value;
  std::string_view set;  // Empty for a built-in field.
  std::string_view name;
  Place place;
  Flaws flaws;
  Origin origin = Origin::kBuiltIn;
  PropertySet::Kind set_kind = PropertySet::Kind::kProperties;
  bool unfilled = false;

  // "Pset_DoorCommon.FireRating"
  [[nodiscard]] std::string label() const {
    return set.empty() ? std::string(name) : std::string(set).append(".").append(name);
  }
  [[nodiscard]] bool redacted() const { return value.kind() == Value::Kind::kRedacted; }
};

}  // namespace bimq
