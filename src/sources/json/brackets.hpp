#pragma once

#include <optional>
#include <string_view>

namespace bimq::json {

// Finds where a value ends by its brackets and quotes alone. The parser checks the rest.
class ValueEnd {
 public:
  // The value's length, if `text` holds all of it. Otherwise call again with more, from the same start.
  std::optional<size_t> find(std::string_view text);
  [[nodiscard]] int depth() const { return depth_; }

 private:
  // These move at_, and return whether the value ends there.
  bool take_bytes(std::string_view text, size_t end);
  bool take_word(std::string_view text);
  bool take_bracket(char bracket) { return (depth_ += bracket == '{' || bracket == '[' ? 1 : -1) == 0; }

  size_t at_ = 0;
  int depth_ = 0;
  bool in_string_ = false;
};

}  // namespace bimq::json
