#pragma once

#include <set>

#include "sources/ifcjson/step_writer.hpp"
#include "sources/json/node.hpp"

namespace bimq::ifcjson {

// Turns ifcJSON's objects into STEP statements. It knows how the converters write, and leaves all meaning to the IFC
// reader.
class Transcriber {
 public:
  // A `listed` file has its objects in an array, and copies those without a globalId to wherever they are used.
  Transcriber(const schema::Schema& schema, StepWriter& writer, bool listed)
      : layouts_(schema), writer_(writer), listed_(listed) {}

  // An object that no other holds.
  void add(const json::Node& node);

  // "IfcWall.colour": the first few that are neither attribute nor inverse attribute.
  [[nodiscard]] const std::set<std::string>& unread_keys() const { return unread_keys_; }

 private:
  using Ref = StepWriter::Ref;

  // Where an attribute's text is in text_.
  struct Span {
    size_t begin = 0;
    size_t size = 0;
  };
  struct Claimed {
    Ref ref;
    std::span<const schema::Inverse> inverse;
  };

  // Null if the object has no type.
  const Layout* layout_of(const json::Node& node);
  Ref entity(const json::Node& node, const Layout& layout, bool is_claimed);
  void member(std::string_view key, const json::Node& node, const Layout& layout, size_t first_span);
  void beside(const json::Node& node, std::span<const schema::Inverse> inverse);
  [[nodiscard]] bool lacks_an_end(const Layout& layout, size_t first_span) const;
  std::string_view statement(const Layout& layout, size_t first_span);
  void leave_unread(std::string_view type, std::string_view key);

  // These append to text_, and are in values.cpp.
  void value(const json::Node& node, const Expected& expected);
  void scalar(const json::Value& scalar, const Expected& expected);
  void object(const json::Node& node, const Expected& expected);
  void content(const json::Node& node, std::string_view type, const Expected& expected);
  void string(std::string_view text);

  Layouts layouts_;
  StepWriter& writer_;
  bool listed_;
  bool sharing_ = false;
  // Three stacks, on which each object that is being read has a stretch.
  std::string text_;
  std::vector<Span> spans_;
  std::vector<Claimed> claimed_;
  std::string statement_;
  std::set<std::string> unread_keys_;
};

}  // namespace bimq::ifcjson
