#include "base/text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>

#include "base/ascii.hpp"

namespace bimq {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Calls visit(bytes, code point) for each character; a stray byte has the code point -1.
template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code_point = -1;
    const auto length = std::max<utf8proc_ssize_t>(utf8proc_iterate(bytes_of(text), std::ssize(text), &code_point), 1);
    visit(text.substr(0, length), code_point);
    text.remove_prefix(length);
  }
}

std::string fold(std::string_view text, int options) {
  if (!std::ranges::all_of(text, is_ascii)) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &mapped,
                                     static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE | options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
    if (length == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
    if (length >= 0) return {reinterpret_cast<const char*>(mapped), static_cast<size_t>(length)};
  }
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool acts_on_terminal(int code_point) {
  return code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0) ||
         (code_point >= 0x2028 && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const size_t end = std::min(text.find(separator), text.size());
    if (const std::string_view piece = trim(text.substr(0, end)); !piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::string join_some(std::span<const std::string> pieces, size_t most) {
  if (pieces.size() <= most) return join(pieces);
  return fmt::format("{} and {} more", join(pieces.first(most)), pieces.size() - most);
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string fold_case(std::string_view text) { return fold(text, 0); }

std::string fold_accents(std::string_view text) { return fold(text, UTF8PROC_COMPAT | UTF8PROC_STRIPMARK); }

std::string name_key(std::string_view name) {
  std::string key = fold(name, UTF8PROC_COMPAT);  // Also makes a no-break space a space.
  std::erase_if(key, [](char c) { return is_space(c) || c == '_'; });
  return key;
}

bool matches_wildcards(std::string_view pattern, std::string_view text) {
  size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == text;
  if (!text.starts_with(pattern.substr(0, star))) return false;
  text.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  while ((star = pattern.find('*')) != std::string_view::npos) {
    const size_t found = text.find(pattern.substr(0, star));
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + star);
    pattern.remove_prefix(star + 1);
  }
  return text.ends_with(pattern);
}

size_t utf8_sequence_length(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  return std::max<utf8proc_ssize_t>(utf8proc_iterate(bytes_of(text), std::ssize(text), &code_point), 0);
}

bool is_utf8(std::string_view text) {
  text.remove_prefix(std::ranges::find_if_not(text, is_ascii) - text.begin());
  bool valid = true;
  for_each_character(text, [&](std::string_view, int code_point) { valid = valid && code_point >= 0; });
  return valid;
}

void append_utf8(std::string& out, char32_t code_point) {
  const auto wanted = static_cast<utf8proc_int32_t>(code_point);
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(utf8proc_codepoint_valid(wanted) ? wanted : 0xFFFD, bytes.data());
  out.append(bytes.begin(), bytes.begin() + length);
}

std::string_view utf8_prefix(std::string_view text, size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80) --bytes;
  return text.substr(0, bytes);
}

std::string in_quotes(std::string_view text) {
  const std::string_view shown = utf8_prefix(text, 120);
  return fmt::format("\"{}{}\"", shown, shown.size() < text.size() ? "..." : "");
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return std::string(text);
  std::string out;
  for_each_character(text, [&](std::string_view bytes, int code_point) {
    if (!acts_on_terminal(code_point)) {
      out += bytes;
    } else if (code_point == '\n') {
      out += "\\n";
    } else if (code_point < 0) {
      out += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    } else {
      out += fmt::format("\\u{:04x}", code_point);
    }
  });
  return out;
}

std::string printable_lines(std::string_view text) {
  std::string out;
  for (size_t end = 0; (end = text.find_first_of("\t\n")) != std::string_view::npos; text.remove_prefix(end + 1)) {
    out += printable(text.substr(0, end)) + text[end];
  }
  return out + printable(text);
}

size_t display_width(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return text.size();
  size_t width = 0;
  for_each_character(text, [&](std::string_view, int code_point) { width += utf8proc_charwidth(code_point); });
  return width;
}

}  // namespace bimq
