#include "query/script/matcher.hpp"

#include <algorithm>

#include "base/ascii.hpp"

namespace bimq::lua {
namespace {

constexpr int kDeepestMatch = 200;

bool within(char c, char low, char high) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= static_cast<unsigned char>(low) && byte <= static_cast<unsigned char>(high);
}

// Whether %name matches. As in the C locale.
bool escape_matches(char c, char name) {
  const bool letter = within(c, 'a', 'z') || within(c, 'A', 'Z');
  bool holds = false;
  switch (to_upper(name)) {
    case 'A': holds = letter; break;
    case 'C': holds = within(c, '\0', '\x1f') || c == '\x7f'; break;
    case 'D': holds = is_digit(c); break;
    case 'G': holds = within(c, '!', '~'); break;
    case 'L': holds = within(c, 'a', 'z'); break;
    case 'P': holds = within(c, '!', '~') && !letter && !is_digit(c); break;
    case 'S': holds = c == ' ' || within(c, '\t', '\r'); break;
    case 'U': holds = within(c, 'A', 'Z'); break;
    case 'W': holds = letter || is_digit(c); break;
    case 'X': holds = is_digit(c) || within(to_upper(c), 'A', 'F'); break;
    case 'Z': holds = c == '\0'; break;
    default: return c == name;
  }
  return holds == within(name, 'a', 'z');
}

}  // namespace

size_t Matcher::match_at(size_t start) {
  count_ = 0;
  depth_ = 0;
  const size_t end = match(start, 0);
  if (end != kNoMatch) matched_ = subject_.substr(start, end - start);
  return end;
}

size_t Matcher::match(size_t at, size_t item) {
  meter_.tick(state_);
  if (++depth_ > kDeepestMatch) fail(state_, "pattern too complex");
  const size_t end = match_items(at, item);
  --depth_;
  return end;
}

size_t Matcher::match_items(size_t at, size_t item) {
  while (at != kNoMatch && item < pattern_.size()) {
    const char first = pattern_[item];
    const char second = pattern_at(item + 1);
    if (first == '(') return open_capture(at, item + 1);
    if (first == ')') return close_capture(at, item + 1);
    if (first == '$' && item + 1 == pattern_.size()) return at == subject_.size() ? at : kNoMatch;
    if (first == '%' && (second == 'b' || second == 'f' || is_digit(second))) {
      at = match_special(at, item);
      continue;
    }
    const size_t end = end_of_class(item);
    const char suffix = pattern_at(end);
    const bool optional = suffix == '*' || suffix == '-' || suffix == '?';
    if (!class_matches(at, item, end)) {
      if (!optional) return kNoMatch;
      item = end + 1;
    } else if (suffix == '?') {
      item = end + 1;
      if (const size_t found = match(at + 1, item); found != kNoMatch) return found;
    } else if (optional || suffix == '+') {
      return match_repeated(at, item, end);
    } else {
      ++at;
      item = end;
    }
  }
  return at;
}

size_t Matcher::match_repeated(size_t at, size_t item, size_t end) {
  if (pattern_[end] == '-') {
    for (;; ++at) {
      const size_t found = match(at, end + 1);
      if (found != kNoMatch || !class_matches(at, item, end)) return found;
    }
  }
  const size_t least = pattern_[end] == '+' ? at + 1 : at;
  while (class_matches(at, item, end)) ++at;
  for (;; --at) {
    const size_t found = match(at, end + 1);
    if (found != kNoMatch || at == least) return found;
  }
}

size_t Matcher::open_capture(size_t at, size_t item) {
  if (count_ == captures_.size()) fail(state_, "too many captures");
  const bool position = pattern_at(item) == ')';
  captures_[count_++] = {.start = at, .size = 0, .kind = position ? Capture::Kind::kPosition : Capture::Kind::kOpen};
  const size_t found = match(at, position ? item + 1 : item);
  if (found == kNoMatch) --count_;
  return found;
}

size_t Matcher::close_capture(size_t at, size_t item) {
  size_t open = count_;
  while (open > 0 && captures_[open - 1].kind != Capture::Kind::kOpen) --open;
  if (open == 0) fail(state_, "invalid pattern capture");
  Capture& capture = captures_[open - 1];
  capture.size = at - capture.start;
  capture.kind = Capture::Kind::kText;
  const size_t found = match(at, item);
  if (found == kNoMatch) capture.kind = Capture::Kind::kOpen;
  return found;
}

size_t Matcher::match_special(size_t at, size_t& item) {
  meter_.tick(state_);
  const char kind = pattern_[item + 1];
  item += 2;
  if (kind == 'b') {
    if (item + 2 > pattern_.size()) fail(state_, "malformed pattern (missing arguments to '%b')");
    item += 2;
    return match_balanced(at, pattern_[item - 2], pattern_[item - 1]);
  }
  if (kind == 'f') {
    if (pattern_at(item) != '[') fail(state_, "missing '[' after '%f' in pattern");
    const size_t set = item;
    item = end_of_class(set);
    const bool before = set_holds(at > 0 ? subject_[at - 1] : '\0', set, item);
    return !before && set_holds(at < subject_.size() ? subject_[at] : '\0', set, item) ? at : kNoMatch;
  }
  const auto index = static_cast<size_t>(kind - '1');
  if (index >= count_ || captures_[index].kind == Capture::Kind::kOpen) {
    luaL_error(state_, "invalid capture index %%%c", kind);
  }
  const Capture& capture = captures_[index];
  const bool again = subject_.substr(at).starts_with(subject_.substr(capture.start, capture.size));
  return again && capture.kind == Capture::Kind::kText ? at + capture.size : kNoMatch;
}

size_t Matcher::match_balanced(size_t at, char open, char close) {
  if (at == subject_.size() || subject_[at] != open) return kNoMatch;
  for (size_t depth = 1; ++at < subject_.size();) {
    meter_.tick(state_);
    if (subject_[at] == close) {
      if (--depth == 0) return at + 1;
    } else if (subject_[at] == open) {
      ++depth;
    }
  }
  return kNoMatch;
}

size_t Matcher::end_of_class(size_t item) {
  const char first = pattern_[item++];
  if (first == '%' && item++ == pattern_.size()) fail(state_, "malformed pattern (ends with '%')");
  if (first != '[') return item;
  if (pattern_at(item) == '^') ++item;
  do {  // A bracket that comes first is a member.
    meter_.tick(state_);
    if (item >= pattern_.size()) fail(state_, "malformed pattern (missing ']')");
    item += pattern_[item] == '%' ? 2 : 1;
  } while (pattern_at(item) != ']');
  return item + 1;
}

bool Matcher::class_matches(size_t at, size_t item, size_t end) {
  meter_.tick(state_);
  if (at >= subject_.size()) return false;
  switch (pattern_[item]) {
    case '.': return true;
    case '%': return escape_matches(subject_[at], pattern_[item + 1]);
    case '[': return set_holds(subject_[at], item, end);
    default: return pattern_[item] == subject_[at];
  }
}

bool Matcher::set_holds(char c, size_t set, size_t end) {
  const bool negated = pattern_[set + 1] == '^';
  for (size_t item = set + (negated ? 2 : 1); item + 1 < end; ++item) {
    meter_.tick(state_);
    bool holds = pattern_[item] == c;
    if (pattern_[item] == '%') {
      holds = escape_matches(c, pattern_[++item]);
    } else if (pattern_[item + 1] == '-' && item + 3 < end) {
      holds = within(c, pattern_[item], pattern_[item + 2]);
      item += 2;
    }
    if (holds) return !negated;
  }
  return negated;
}

void Matcher::push_capture(size_t index) const {
  if (index >= count_) {
    push_text(state_, matched_);
    return;
  }
  const Capture& capture = captures_[index];
  switch (capture.kind) {
    case Capture::Kind::kOpen: fail(state_, "unfinished capture");
    case Capture::Kind::kText: push_text(state_, subject_.substr(capture.start, capture.size)); break;
    case Capture::Kind::kPosition: lua_pushinteger(state_, static_cast<lua_Integer>(capture.start) + 1); break;
  }
}

int Matcher::push_captures() const {
  const int count = std::max(1, static_cast<int>(count_));
  luaL_checkstack(state_, count, "too many captures");
  for (int index = 0; index < count; ++index) push_capture(index);
  return count;
}

}  // namespace bimq::lua
