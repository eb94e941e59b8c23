#include "sources/json/brackets.hpp"

namespace bimq::json {

std::optional<size_t> ValueEnd::find(std::string_view text) {
  if (text[0] != '{' && text[0] != '[' && text[0] != '"') {
    const size_t end = text.find_first_of(",]} \t\r\n");
    return end == std::string_view::npos ? std::nullopt : std::optional(end);
  }
  while (at_ < text.size()) {
    const char c = text[at_++];
    if (c == '"') {
      in_string_ = !in_string_;
      if (!in_string_ && depth_ == 0) return at_;
    } else if (in_string_) {
      if (c == '\\') ++at_;
    } else if (c == '{' || c == '[') {
      ++depth_;
    } else if ((c == '}' || c == ']') && --depth_ == 0) {
      return at_;
    }
  }
  return std::nullopt;
}

}  // namespace bimq::json
