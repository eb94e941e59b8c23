#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <string>
#include <vector>

#include "schema/schema.hpp"

namespace bimq::ifcjson {

// What the schema wants in some place. JSON writes text, enumerations and references all as strings.
struct Expected {
  enum class Kind : uint8_t {
    kPlain,
    kText,
    kInteger,
    kReal,
    kLogical,
    kEnumeration,
    kAnyValue,
    kEntityOrValue,
    kEntity
  };

  Kind kind = Kind::kPlain;
  std::string_view ifc_class;  // Of a kEntity.

  [[nodiscard]] bool allows_entity() const { return kind == Kind::kEntity || kind == Kind::kEntityOrValue; }
  [[nodiscard]] bool is_choice() const { return kind == Kind::kAnyValue || kind == Kind::kEntityOrValue; }
};

// How to write the objects that have one `type`.
struct Layout {
  struct Slot {
    const schema::Attribute* attribute;
    schema::Term term;
    Expected expected;
  };

  std::string name;
  std::string keyword;
  const schema::Class* ifc_class = nullptr;  // Null for a value, such as an IfcLabel.
  Expected content;                          // Of a value.
  std::vector<Slot> slots;
  bool is_rooted = false;
  bool is_relationship = false;
  bool is_geometry = false;
  // The Python converter copies these to wherever they are used, yet it matters which are one and the same.
  bool is_shared = false;
};

class Layouts {
 public:
  explicit Layouts(const schema::Schema& schema) : schema_(schema) {}

  // Null if `type` cannot be the name of anything in IFC. A class that no release has is laid out as an element.
  const Layout* find(std::string_view type) {
    const auto found = by_name_.find(type);
    return found != by_name_.end() ? found->second : add(type);
  }

 private:
  const Layout* add(std::string_view type);
  [[nodiscard]] Expected expected_of(std::string_view declared) const;

  const schema::Schema& schema_;
  std::deque<Layout> layouts_;
  // Boost's own hash takes text a byte at a time.
  boost::unordered_flat_map<std::string_view, const Layout*, std::hash<std::string_view>> by_name_;
};

}  // namespace bimq::ifcjson
