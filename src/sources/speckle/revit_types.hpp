#pragma once

#include <map>
#include <tuple>

#include "sources/speckle/reading.hpp"

namespace bimq::speckle {

// Each Revit element repeats its type's parameters. This makes one type of those that agree.
class RevitTypes {
 public:
  struct Type {
    Draft::Handle handle = kNoElement;
    bool has_layers = false;
  };

  explicit RevitTypes(Reading& reading) : reading_(reading) {}

  // Whether this entry of version 2's `parameters` is the type's.
  static bool owns(const Node& parameter);
  // `parameters` is version 2's, and `groups` is version 3's "Type Parameters". Null if the element has no type.
  const Type* of(const Node& element, const Identity& identity, const Node& parameters, const Node& groups);
  // Version 2 may list types, used or not. Call once all elements are read.
  void add_listed(const Node& object);

 private:
  using Key = std::tuple<const Name*, const Name*, const Name*>;  // Native class, family and name.

  // What version 2 says of an instance's definition.
  struct Definition {
    const Name* family;
    const Name* name;
    std::string id;
    std::optional<Located> at;
  };

  Definition definition_of(const Node& element);
  void read_groups(Type& type, const Node& groups);
  Type& add(const Key& key, uint64_t content, const revit::Kind& kind, std::string_view id, const Node& node);

  Reading& reading_;
  std::map<Key, std::map<uint64_t, Type>> types_;  // And by the fingerprint of their parameters.
  std::map<std::string, Definition, std::less<>> definitions_;
};

}  // namespace bimq::speckle
