#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace bimq::ids {

// An element of an IDS file. Each check throws an input error with the file and line.
struct Node {
  using Names = std::initializer_list<std::string_view>;

  // Refuses any other child or attribute: a misspelt one would loosen a rule unseen.
  void allow(Names child_names, Names attribute_names) const;
  // Null if there is none. Refuses a second.
  [[nodiscard]] const Node* find(std::string_view child) const;
  [[nodiscard]] const Node& child(std::string_view child) const;
  // Empty if there is none.
  [[nodiscard]] std::string attribute(const std::string& key) const;
  [[nodiscard]] std::string required_attribute(const std::string& key) const;
  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(const std::string& cause) const;

  std::string name;  // With "xs:" in front if it is XML Schema's.
  std::string text;
  std::map<std::string, std::string> attributes;  // Those of no namespace.
  std::vector<Node> children;
  std::string_view file;
  uint64_t line = 0;
};

// The root, without annotations. `file` has to outlive it.
Node read_tree(std::string_view text, const std::string& file);

}  // namespace bimq::ids
