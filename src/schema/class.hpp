#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/ascii.hpp"

namespace bimq::schema {

// The name of a class or attribute, as a hash that ignores letter case. A literal converts at compile time.
class Term {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor)
  consteval Term(const char* name) : Term(std::string_view(name)) {}
  constexpr explicit Term(std::string_view name) : hash_(hash_ignoring_case(name)) {
    // IFC4X3 renamed these two. Either name means both.
    constexpr uint64_t kNew = hash_ignoring_case("IfcBuiltElement");
    constexpr uint64_t kNewType = hash_ignoring_case("IfcBuiltElementType");
    if (hash_ == kNew) hash_ = hash_ignoring_case("IfcBuildingElement");
    if (hash_ == kNewType) hash_ = hash_ignoring_case("IfcBuildingElementType");
  }

  [[nodiscard]] constexpr uint64_t hash() const { return hash_; }
  constexpr bool operator==(const Term&) const = default;

 private:
  uint64_t hash_;
};

struct Attribute {
  Term term;
  std::string_view name;
  std::string_view type;  // Of one item, if the attribute is a list.
  uint8_t list_depth = 0;
  bool optional = false;
};

struct Class {
  Term term;
  std::string_view name;
  const Class* supertype = nullptr;
  std::span<const Attribute> own_attributes;
  size_t inherited_count = 0;
  // The class that later schemas put in this one's place or above it: an IfcDoorStyle counts as an IfcDoorType.
  std::optional<Term> later_name;
  bool in_a_schema = true;

  [[nodiscard]] bool is(Term other) const { return term == other; }

  [[nodiscard]] bool is_a(Term other) const {
    for (const Class* level = this; level != nullptr; level = level->supertype) {
      if (level->term == other || level->later_name == other) return true;
    }
    return false;
  }

  [[nodiscard]] size_t attribute_count() const { return inherited_count + own_attributes.size(); }

  [[nodiscard]] const Attribute& attribute(size_t position) const {
    return position < inherited_count ? supertype->attribute(position) : own_attributes[position - inherited_count];
  }

  // SIZE_MAX if the class has no such attribute.
  [[nodiscard]] size_t position_of(Term attribute_name) const {
    for (const Class* level = this; level != nullptr; level = level->supertype) {
      for (size_t at = 0; at < level->own_attributes.size(); ++at) {
        if (level->own_attributes[at].term == attribute_name) return level->inherited_count + at;
      }
    }
    return SIZE_MAX;
  }
};

}  // namespace bimq::schema
