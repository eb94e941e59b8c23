#include "query/script/output.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace bimq::lua {
namespace {

std::string_view last_bytes(std::string_view text, size_t bytes) {
  return text.substr(text.size() - std::min(text.size(), bytes));
}

}  // namespace

void Output::write(std::string_view text) {
  written_ += text.size();
  const std::string_view early = text.substr(0, half_ - start_.size());
  start_ += early;
  end_ += last_bytes(text.substr(early.size()), half_);
  if (end_.size() > 2 * half_) end_.erase(0, end_.size() - half_);
}

std::string Output::text() const {
  if (!cut()) return as_valid_utf8(start_ + end_);
  std::string_view start = start_;
  std::string_view end = last_bytes(end_, half_);
  // Whole lines where they are short, else whole characters.
  const size_t slack = half_ / 4;
  const size_t last_break = start.rfind('\n');
  start = last_break != std::string_view::npos && start.size() - last_break < slack
              ? start.substr(0, last_break)
              : utf8_prefix(start, start.size() - std::min<size_t>(start.size(), 1));
  if (const size_t first_break = end.find('\n'); first_break < slack) end.remove_prefix(first_break + 1);
  for (int bytes = 0; bytes < 3 && !end.empty() && utf8_sequence_length(end) == 0; ++bytes) end.remove_prefix(1);
  return as_valid_utf8(fmt::format("{}\n[{} bytes left out]\n{}", start, written_ - start.size() - end.size(), end));
}

std::string as_valid_utf8(std::string_view text) {
  if (is_utf8(text)) return std::string(text);
  std::string valid;
  while (!text.empty()) {
    const size_t length = utf8_sequence_length(text);
    valid += length > 0 ? text.substr(0, length) : "\uFFFD";
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return valid;
}

std::string abridged(std::string_view text, size_t most_bytes) {
  Output output(most_bytes);
  output.write(text);
  return output.text();
}

}  // namespace bimq::lua
