#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/ascii.hpp"

namespace bimq::step {

// Tells, byte by byte, whether ISO 10303-21 text is in a string, in a comment or in neither. This is the one
// definition of that; the vectorised scan takes short cuts only where it would do the same.
//
// Line breaks mean nothing anywhere, even between the two characters of "/*".
class Lexer {
 public:
  enum class State : uint8_t {
    kCode,
    kAfterString,  // The last byte was a quote that closed a string, unless another follows.
    kString,
    kBackslash,  // In a string, after \ .
    kBackslashS,
    kPageEscape,  // After \S\ , where even an apostrophe is a character.
    kSlash,
    kComment,
    kCommentStar,
  };

  enum class Event : uint8_t {
    kNone,
    kStatementEnd,
    kSecondEquals,     // Two "=" in one statement: a semicolon is missing.
    kTextAfterString,  // As in 'Porter's lodge'.
  };

  State state = State::kCode;
  bool seen_equals = false;

  [[nodiscard]] bool in_string() const { return state >= State::kString && state <= State::kPageEscape; }
  [[nodiscard]] bool in_comment() const { return state >= State::kSlash; }

  Event feed(char c) {
    if (is_line_break(c)) return Event::kNone;
    switch (state) {
      case State::kAfterString:
        if (continues_text(c)) return Event::kTextAfterString;
        return feed_code(c);
      case State::kCode: return feed_code(c);
      case State::kSlash:
        if (c != '*') return feed_code(c);
        state = State::kComment;
        break;
      case State::kComment:
      case State::kCommentStar:
        if (state == State::kCommentStar && c == '/') {
          state = State::kCode;
        } else {
          state = c == '*' ? State::kCommentStar : State::kComment;
        }
        break;
      default: feed_string(c);
    }
    return Event::kNone;
  }

 private:
  // Digits, letters and more, but none of , ) ' / and space, which may follow a string.
  static bool continues_text(char c) { return static_cast<signed char>(c) >= '0'; }

  Event feed_code(char c) {
    state = State::kCode;
    if (c == '\'') state = State::kString;
    if (c == '/') state = State::kSlash;
    if (c == '=') {
      if (seen_equals) return Event::kSecondEquals;
      seen_equals = true;
    }
    if (c != ';') return Event::kNone;
    seen_equals = false;
    return Event::kStatementEnd;
  }

  void feed_string(char c) {
    if (c == '\\') {
      state = state == State::kBackslashS ? State::kPageEscape : State::kBackslash;
    } else if (c == 'S' && (state == State::kBackslash || state == State::kPageEscape)) {
      state = State::kBackslashS;
    } else {
      state = c == '\'' && state != State::kPageEscape ? State::kAfterString : State::kString;
    }
  }
};

// The same text on one line, with a space for each comment.
std::string unwrap(std::string_view text);

// Where the first byte is that is neither space nor comment, or npos.
size_t first_code(std::string_view text);

// CR LF, CR and LF each end a line.
uint64_t count_line_breaks(std::string_view text);

}  // namespace bimq::step
