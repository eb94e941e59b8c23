#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/space.hpp"
#include "sources/draft/draft.hpp"

// A gbXML file as a stream of small trees: one for each space, surface, construction and so on.
namespace bimq::gbxml {

// An XML element. Its text and its attributes' values are trimmed.
struct Node {
  struct Attribute {
    std::string_view name;
    std::string value;
  };

  std::string_view name;  // Names live as long as the model.
  std::string text;
  std::vector<Attribute> attributes;
  std::vector<Node> children;
  // Of a PolyLoop or a CartesianPoint, which have no children. In the file's unit; a missing coordinate is NaN.
  std::vector<geometry::Vec3> points;
  uint64_t line = 0;
  Extent extent;

  // Each is empty or null if there is none.
  [[nodiscard]] std::string_view attribute(std::string_view wanted) const;
  [[nodiscard]] const Node* child(std::string_view wanted) const;
  [[nodiscard]] std::string_view text_of(std::string_view child_name) const;
};

class TreeHandler {
 public:
  TreeHandler() = default;
  TreeHandler(const TreeHandler&) = delete;
  TreeHandler& operator=(const TreeHandler&) = delete;
  virtual ~TreeHandler() = default;

  // The root, a Campus or a Building. At first it has only its attributes, and in the end the children that are no
  // parts.
  virtual void open(const Node& container) = 0;
  virtual void close(const Node& container) = 0;
  virtual void take(const Node& part) = 0;
};

// Returns the encoding that the file declares.
std::string read_trees(const Bytes& file, Draft& draft, TreeHandler& handler);

// NaN for the ways in which programs write what is not finite. Throws an input error for other text.
double number_in(std::string_view text, std::string_view name, std::string_view file, uint64_t line);

}  // namespace bimq::gbxml
