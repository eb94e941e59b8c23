#include "step/lexer.hpp"

namespace bimq::step {

std::string unwrap(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  Lexer lexer;
  for (const char c : text) {
    if (is_line_break(c)) continue;
    const Lexer::State before = lexer.state;
    lexer.feed(c);
    if (before == Lexer::State::kSlash && lexer.state == Lexer::State::kComment) {
      out.back() = ' ';
    } else if (before != Lexer::State::kComment && before != Lexer::State::kCommentStar) {
      out += c;
    }
  }
  return out;
}

size_t first_code(std::string_view text) {
  Lexer lexer;
  size_t slash = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (is_line_break(text[at])) continue;
    if (lexer.state == Lexer::State::kSlash && text[at] != '*') return slash;
    if (lexer.state == Lexer::State::kCode) {
      if (text[at] != '/' && !is_space(text[at])) return at;
      slash = at;
    }
    lexer.feed(text[at]);
  }
  return std::string_view::npos;
}

uint64_t count_line_breaks(std::string_view text) {
  uint64_t count = 0;
  char last = 0;
  for (const char c : text) {
    if (c == '\r' || (c == '\n' && last != '\r')) ++count;
    last = c;
  }
  return count;
}

}  // namespace bimq::step
