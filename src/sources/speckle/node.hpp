#pragma once

#include <string_view>

#include "sources/speckle/parsed.hpp"

namespace bimq::speckle {

// A JSON value, with the object that knows where it is.
class Node {
 public:
  Node(const json::Value& value, Parsed& whole) : value_(&value), whole_(&whole) {}

  const json::Value& operator*() const { return *value_; }
  const json::Value* operator->() const { return value_; }
  // A value of the same object.
  [[nodiscard]] Node with(const json::Value& value) const { return {value, *whole_}; }
  [[nodiscard]] Located located() const { return whole_->locate(*value_); }

  // The member `key` or `@key`, whichever is not null: the mark only says that it may be stored apart.
  Node operator[](std::string_view key) const {
    if (value_->is_object()) {
      for (const json::Value& member : *value_) {
        if (!member.is_null() && unmarked(member.key()) == key) return with(member);
      }
    }
    return none();
  }
  [[nodiscard]] Node none() const {
    static constexpr json::Value kNull;
    return with(kNull);
  }
  [[nodiscard]] std::string_view text(std::string_view key) const { return (*this)[key]->text(); }

  // The id of the object that this stands for. Empty unless it is a reference.
  [[nodiscard]] std::string_view referenced_id() const {
    constexpr size_t kMostMembers = 8;
    if (value_->size() > kMostMembers) return {};
    const std::string_view id = (*value_)["referencedId"].text();
    return id.empty() ? (*value_)["referenceId"].text() : id;  // As the first IFC importer spelt it.
  }

  // Without "@" or, for a list in chunks, "@(1000)".
  static std::string_view unmarked(std::string_view key) {
    if (!key.starts_with('@')) return key;
    return key.substr(key.starts_with("@(") ? key.find(')') + 1 : 1);
  }
  static bool holds_children(std::string_view key) {
    return key.starts_with('@') || key == "elements" || key == "children" || key == "spatialChildren";
  }

 private:
  const json::Value* value_;
  Parsed* whole_;
};

// Calls visit(node) for each item of a list or member of an object.
template <typename Visit>
void for_each(const Node& parent, Visit visit) {
  for (const json::Value& child : *parent) visit(parent.with(child));
}

}  // namespace bimq::speckle
