#pragma once

#include <string>
#include <string_view>

namespace bimq::lua {

// Text of any length, of which the start and the end are kept.
class Output {
 public:
  explicit Output(size_t most_bytes) : half_(most_bytes / 2) {}

  void write(std::string_view text);

  [[nodiscard]] bool empty() const { return written_ == 0; }
  [[nodiscard]] bool cut() const { return written_ > 2 * half_; }
  // Valid UTF-8, with a line in place of what was left out.
  [[nodiscard]] std::string text() const;

 private:
  size_t half_;
  size_t written_ = 0;
  std::string start_;
  std::string end_;
};

// With U+FFFD for each stray byte: Lua's strings can be cut anywhere.
std::string as_valid_utf8(std::string_view text);

// The start and end of a text.
std::string abridged(std::string_view text, size_t most_bytes);

}  // namespace bimq::lua
