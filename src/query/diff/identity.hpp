#pragma once

#include "query/diff/change.hpp"

// What an element is called, what it is and where it belongs: its built-in fields.
namespace bimq::diff {

// Empty if the file gives it none: the #ref that stands in for an id means nothing in another revision.
std::string_view lasting_id(const View& view, ElementId element);

// "E-10 Walls (Uniclass)" for each, sorted.
std::vector<std::pair<std::string, Place>> classification_labels(const View& view, ElementId element);

// Which of the built-in fields the policy leaves. Asked once, since that takes a while.
class Identity {
 public:
  explicit Identity(const Revisions& revisions);

  void compare(Pair pair, Changes& out) const;

 private:
  void compare_type(Pair pair, Changes& out) const;
  void compare_place(Pair pair, Changes& out) const;
  [[nodiscard]] bool hides_name_of(const View& view, ElementId container) const;

  Revisions revisions_;
  std::vector<std::pair<std::string_view, std::string_view Element::*>> texts_;
  std::vector<std::string_view> groups_;
  bool shows_type_;
  bool shows_storey_;
  bool shows_space_;
  bool shows_classification_;
};

}  // namespace bimq::diff
