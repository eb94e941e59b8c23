#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace bimq::json {

// Finds where a value ends by its brackets and quotes alone. The parser checks the rest.
class ValueEnd {
 public:
  // The value's length, if `text` holds all of it. Otherwise call again with more, from the same start.
  std::optional<size_t> find(std::string_view text);
  [[nodiscard]] int depth() const { return depth_; }
  // For the value that starts so far into one whose end was not found. It goes on from here if it is open still.
  [[nodiscard]] ValueEnd within(size_t start) const;

 private:
  // These move at_, and return whether the value ends there.
  bool take_bytes(std::string_view text, size_t end);
  bool take_word(std::string_view text);
  bool take_bracket(std::string_view text, size_t at) {
    if (text[at] != '{' && text[at] != '[') return --depth_ == 0;
    if (depth_ < kLevelsKept) starts_[depth_] = at;
    ++depth_;
    return false;
  }

  static constexpr int kLevelsKept = 12;

  std::array<size_t, kLevelsKept> starts_{};  // Of the outermost open brackets. 0 if that is not known.
  size_t at_ = 0;
  int depth_ = 0;
  bool in_string_ = false;
};

}  // namespace bimq::json
