#pragma once

#include <array>
#include <string_view>

#include "query/script/meter.hpp"

namespace bimq::lua {

// Lua's patterns, by the algorithm of its lstrlib.c, which cannot itself be interrupted. RE2 has no %b, %f or %1.
class Matcher {
 public:
  static constexpr size_t kNoMatch = std::string_view::npos;

  // Both texts must outlive it.
  Matcher(lua_State* state, std::string_view subject, std::string_view pattern)
      : state_(state), meter_(Meter::of(state)), subject_(subject), pattern_(pattern) {}

  // Where a match that starts at `start` ends.
  size_t match_at(size_t start);

  // These are about the last match. A pattern with no captures has the whole match as its first.
  [[nodiscard]] size_t capture_count() const { return count_; }
  [[nodiscard]] std::string_view matched() const { return matched_; }
  void push_capture(size_t index) const;
  [[nodiscard]] int push_captures() const;

 private:
  struct Capture {
    enum class Kind : uint8_t { kOpen, kText, kPosition };

    size_t start;
    size_t size;
    Kind kind;
  };

  // In each of these, `at` is a position in the subject and `item` one in the pattern.
  size_t match(size_t at, size_t item);
  size_t match_items(size_t at, size_t item);
  size_t open_capture(size_t at, size_t item);
  size_t close_capture(size_t at, size_t item);
  size_t match_repeated(size_t at, size_t item, size_t end);
  // %b, %f or a back reference, past which it moves `item`.
  size_t match_special(size_t at, size_t& item);
  size_t match_balanced(size_t at, char open, char close);
  size_t end_of_class(size_t item);
  bool class_matches(size_t at, size_t item, size_t end);
  bool set_holds(char c, size_t set, size_t end);

  // A zero past the end.
  [[nodiscard]] char pattern_at(size_t item) const { return item < pattern_.size() ? pattern_[item] : '\0'; }

  lua_State* state_;
  Meter& meter_;
  std::string_view subject_;
  std::string_view pattern_;
  std::string_view matched_;
  std::array<Capture, 32> captures_;
  size_t count_ = 0;
  int depth_ = 0;
};

}  // namespace bimq::lua
