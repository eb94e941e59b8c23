#include "sources/json/walker.hpp"

#include <cstring>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace bimq::json {
namespace {

constexpr size_t kBlockBytes = 128 * 1024UL;
constexpr const char* kTruncated = "the file is truncated: it ends inside a JSON value";

}  // namespace

Walker::Walker(const Bytes& file, uint64_t offset, uint64_t line) : file_(file), window_offset_(offset), line_(line) {
  extend();
  if (window_.starts_with("\uFEFF")) at_ = 3;
}

// Drops what is before at_, and reads more.
bool Walker::extend() {
  const uint64_t left = file_.size() - window_offset_ - size_;
  if (left == 0) return false;
  line();
  std::memmove(window_.data(), window_.data() + at_, size_ - at_);
  window_offset_ += at_;
  size_ -= at_;
  at_ = counted_ = 0;
  const size_t more = std::min<uint64_t>(left, std::max(kBlockBytes, size_ / 2));
  if (window_.size() < size_ + more + kPadding) window_.resize(size_ + more + kPadding);
  file_.read(window_offset_ + size_, {window_.data() + size_, more});
  size_ += more;
  return true;
}

uint64_t Walker::line() {
  line_ += count_lines({window_.data() + counted_, at_ - counted_});
  counted_ = at_;
  return line_;
}

void Walker::fail(const std::string& cause) { throw Error(ErrorKind::kInput, cause, place_of(file_.name(), line())); }

char Walker::peek() {
  for (; at_ < size_ || extend(); ++at_) {
    const char c = window_[at_];
    if (c == '\0') fail("not valid JSON: it holds a zero byte");
    if (c != ' ' && c != '\n' && c != '\r' && c != '\t') return c;
  }
  return '\0';
}

char Walker::peek_inside() {
  const char c = peek();
  if (c == '\0') fail(kTruncated);
  return c;
}

void Walker::enter() {
  if (const char c = peek_inside(); c != '{' && c != '[') fail("expected a JSON object or array");
  if (++depth_ > limits::kJsonNesting) fail(nested_too_deeply());
  ++at_;
  just_entered_ = true;
}

bool Walker::next(char closer) {
  const char c = peek_inside();
  const bool first = std::exchange(just_entered_, false);
  if (c == closer) {
    ++at_;
    --depth_;
    return false;
  }
  if (first) return true;
  if (c != ',') fail(fmt::format("not valid JSON: expected a comma or {}", closer));
  ++at_;
  return true;
}

bool Walker::next_item() { return next(']'); }

std::optional<std::string> Walker::next_key() {
  if (!next('}')) return std::nullopt;
  if (peek_inside() != '"') fail("not valid JSON: expected a key in double quotes");
  std::string key(read().text());
  if (peek_inside() != ':') fail("not valid JSON: expected a colon");
  ++at_;
  return key;
}

std::optional<size_t> Walker::length_of_value(uint64_t most_bytes) {
  peek_inside();
  for (ValueEnd end = too_long_.within(offset() - too_long_offset_);;) {
    const std::string_view held(window_.data() + at_, size_ - at_);
    if (const std::optional<size_t> length = end.find(held.substr(0, most_bytes))) return length;
    if (end.depth() > limits::kJsonNesting) fail(nested_too_deeply());
    if (held.size() >= most_bytes) {
      too_long_ = end;
      too_long_offset_ = offset();
      return std::nullopt;
    }
    if (extend()) continue;
    if (held[0] == '"') fail(kTruncated);
    if (held[0] == '{' || held[0] == '[') return std::nullopt;  // Going through it will show where it breaks off.
    return held.size();
  }
}

const Value* Walker::read_within(uint64_t most_bytes) {
  const std::optional<size_t> length = length_of_value(most_bytes);
  if (!length) return nullptr;
  const Value& value = tree_.parse({window_.data() + at_, *length}, file_, offset(), line());
  at_ += *length;
  return &value;
}

std::optional<std::string_view> Walker::read_unparsed_within(uint64_t most_bytes) {
  const std::optional<size_t> length = length_of_value(most_bytes);
  if (!length) return std::nullopt;
  return std::string_view(window_.data() + std::exchange(at_, at_ + *length), *length);
}

const Value& Walker::read() {
  peek_inside();
  const uint64_t start = offset();
  const uint64_t first_line = line();
  return tree_.parse(read_unparsed(), file_, start, first_line);
}

std::string_view Walker::read_unparsed() {
  if (const std::optional<std::string_view> text = read_unparsed_within(limits::kJsonItemBytes)) return *text;
  const std::string place = place_of(file_.name(), line());
  if (peek() == '{' || peek() == '[') skip();  // It may only seem long, for lack of a quote or bracket.
  throw Error(ErrorKind::kInput,
              fmt::format("the JSON value that starts here is past the limit of {} bytes", limits::kJsonItemBytes),
              place);
}

void Walker::skip() {
  const char first = peek_inside();
  if (first != '{' && first != '[') {
    read();
  } else if (read_within(kBlockBytes) == nullptr) {
    enter();
    while (first == '{' ? next_key().has_value() : next_item()) skip();
  }
}

std::string Walker::read_until(char separator) {
  std::string text;
  for (; (at_ < size_ || extend()) && window_[at_] != '\n' && text.size() < kBlockBytes; ++at_) {
    if (window_[at_] == separator) {
      ++at_;
      return text;
    }
    text += window_[at_];
  }
  fail("the line ends before its JSON starts");
}

void Walker::finish() {
  if (peek() != '\0') fail("not valid JSON: there is more text after its end");
}

}  // namespace bimq::json
