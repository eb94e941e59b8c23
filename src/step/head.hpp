#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bimq::step {

// How a statement starts, however it is spaced, wrapped or commented.
struct Head {
  enum class Form : uint8_t {
    kCutShort,  // More of the text is needed to tell.
    kInstance,  // #12=IFCWALL(
    kKeyword,   // DATA;  FILE_NAME(
    kIgnored,   // A lone semicolon, an anchor or a reference to another file.
    kInvalid,
  };

  Form form = Form::kCutShort;
  size_t begin = 0;  // Past any space and comments.
  uint64_t id = 0;
  std::vector<std::string> keywords;  // In capitals.
};

// `text` starts after the previous statement.
Head read_head(std::string_view text);

}  // namespace bimq::step
