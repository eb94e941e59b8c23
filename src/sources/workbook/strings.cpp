#include "sources/workbook/strings.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/text.hpp"

namespace bimq::workbook {
namespace {

constexpr size_t kCellBytes = 262'144;  // Excel's 32,767 characters fit, even if each is escaped.
constexpr size_t kEscapeBytes = 7;

// The UTF-16 unit of an escape at the start of `text`.
std::optional<char32_t> escaped_unit(std::string_view text) {
  if (text.size() < kEscapeBytes || !text.starts_with("_x") || text[kEscapeBytes - 1] != '_') return std::nullopt;
  const std::string_view digits = text.substr(2, 4);
  uint32_t unit = 0;
  if (std::from_chars(digits.begin(), digits.end(), unit, 16).ptr != digits.end()) return std::nullopt;
  return unit;
}

std::string unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    std::optional<char32_t> unit = escaped_unit(text);
    if (!unit) plain += text.front();
    text.remove_prefix(unit ? kEscapeBytes : 1);
    if (!unit) continue;
    if (const char32_t low = escaped_unit(text).value_or(0); *unit >> 10 == 0x36 && low >> 10 == 0x37) {
      unit = 0x10000 + ((*unit & 0x3FF) << 10) + (low & 0x3FF);
      text.remove_prefix(kEscapeBytes);
    }
    append_utf8(plain, *unit);
  }
  return plain;
}

// Text pasted from a page often has no-break spaces at its ends.
std::string_view without_padding(std::string_view text) {
  constexpr std::string_view kNoBreak = "\xC2\xA0";
  text = trim(text);
  while (text.starts_with(kNoBreak)) text = trim(text.substr(kNoBreak.size()));
  while (text.ends_with(kNoBreak)) text = trim(text.substr(0, text.size() - kNoBreak.size()));
  return text;
}

}  // namespace

void TextReader::on_start(const Tag& tag) {
  if (tag.name() == "rPh") in_phonetic_ = true;
  in_text_ = !in_phonetic_ && (tag.name() == "t" || tag.name() == "v");
}

void TextReader::on_end(std::string_view name) {
  if (name == "rPh") in_phonetic_ = false;
  in_text_ = false;
}

void TextReader::on_text(std::string_view piece) {
  if (!in_text_) return;
  if (text_.size() + piece.size() > kCellBytes) fail(fmt::format("a cell is past the limit of {} bytes", kCellBytes));
  text_ += piece;
}

void TextReader::move_text_to(std::string& out) {
  if (text_.find("_x") != std::string::npos) text_ = unescaped(text_);
  out += without_padding(text_);
  text_.clear();
}

std::optional<std::string_view> SharedStrings::find(uint64_t index) const {
  if (index >= starts_.size() - 1) return std::nullopt;
  return std::string_view(texts_).substr(starts_[index], starts_[index + 1] - starts_[index]);
}

void SharedStrings::Reader::on_end(std::string_view name) {
  TextReader::on_end(name);
  if (name != "si") return;
  move_text_to(strings_.texts_);
  strings_.starts_.push_back(strings_.texts_.size());
}

}  // namespace bimq::workbook
