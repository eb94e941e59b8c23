#include "sources/json/brackets.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace bimq::json {
namespace {

constexpr size_t kWord = 64;

// The compiler's own vectors, of a size that every 64-bit processor has.
using Vector = signed char __attribute__((vector_size(16)));

// A bit for each byte of a comparison's result.
uint64_t bits_of(Vector matches) {
#ifdef __SSE2__
  return static_cast<uint32_t>(
      __builtin_ia32_pmovmskb128(std::bit_cast<char __attribute__((vector_size(16)))>(matches)));
#else
  uint64_t bits = 0;
  for (size_t at = 0; at < sizeof matches; ++at) bits |= uint64_t{matches[at] != 0} << at;
  return bits;
#endif
}

}  // namespace

std::optional<size_t> ValueEnd::find(std::string_view text) {
  if (text[0] != '{' && text[0] != '[' && text[0] != '"') {
    const size_t end = text.find_first_of(",]} \t\r\n");
    return end == std::string_view::npos ? std::nullopt : std::optional(end);
  }
  while (text[0] != '"' && at_ + kWord <= text.size()) {
    if (take_word(text)) return at_;
  }
  return take_bytes(text, text.size()) ? std::optional(at_) : std::nullopt;
}

ValueEnd ValueEnd::within(size_t start) const {
  const auto open = std::span(starts_).first(std::min(depth_, kLevelsKept));
  const auto own = std::ranges::find(open, start);
  if (own == open.end()) return {};
  ValueEnd inner;
  std::transform(own, open.end(), inner.starts_.begin(), [&](size_t at) { return std::max(at, start) - start; });
  inner.at_ = at_ - start;
  inner.depth_ = depth_ - static_cast<int>(own - open.begin());
  inner.in_string_ = in_string_;
  return inner;
}

bool ValueEnd::take_bytes(std::string_view text, size_t end) {
  while (at_ < end) {
    const char c = text[at_++];
    if (c == '"') {
      in_string_ = !in_string_;
      if (!in_string_ && depth_ == 0) return true;
    } else if (in_string_) {
      if (c == '\\') ++at_;
    } else if ((c == '{' || c == '[' || c == '}' || c == ']') && take_bracket(text, at_ - 1)) {
      return true;
    }
  }
  return false;
}

bool ValueEnd::take_word(std::string_view text) {
  const char* word = text.data() + at_;
  uint64_t quoted = 0;
  uint64_t brackets = 0;
  Vector backslashes{};
#pragma GCC unroll 4
  for (size_t at = 0; at < kWord; at += sizeof(Vector)) {
    Vector bytes;
    std::memcpy(&bytes, word + at, sizeof bytes);
    const Vector folded = bytes | 0x20;  // [ and ] become { and }.
    quoted |= bits_of(bytes == '"') << at;
    brackets |= bits_of((folded == '{') | (folded == '}')) << at;
    backslashes |= bytes == '\\';
  }
  if (bits_of(backslashes) != 0) return take_bytes(text, at_ + kWord);

  // Each bit becomes the parity of the quotes up to it.
#pragma GCC unroll 6
  for (unsigned shift = 1; shift < kWord; shift *= 2) quoted ^= quoted << shift;
  if (in_string_) quoted = ~quoted;
  for (brackets &= ~quoted; brackets != 0; brackets &= brackets - 1) {
    const auto at = static_cast<size_t>(std::countr_zero(brackets));
    if (!take_bracket(text, at_ + at)) continue;
    at_ += at + 1;
    return true;
  }
  in_string_ = (quoted >> (kWord - 1)) != 0;
  at_ += kWord;
  return false;
}

}  // namespace bimq::json
