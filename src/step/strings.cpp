#include "step/strings.hpp"

#include <array>
#include <charconv>
#include <optional>

#include "base/ascii.hpp"
#include "base/lazy.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace bimq::step {
namespace {

// \PA\ to \PI\ . ISO 8859-1 has no characters from 0x80 to 0x9F; a file that uses them was written as Windows-1252,
// which is otherwise the same.
constexpr std::array kCodePages = {"WINDOWS-1252", "ISO-8859-2", "ISO-8859-3", "ISO-8859-4", "ISO-8859-5",
                                   "ISO-8859-6",   "ISO-8859-7", "ISO-8859-8", "ISO-8859-9"};

char32_t high_character(size_t page, unsigned byte) {
  if (page == 0 && byte >= 0xA0) return byte;
  using UpperHalf = std::array<char32_t, 128>;
  static const std::array<Lazy<UpperHalf>, kCodePages.size()> kTables;
  return kTables.at(page).get([&] {
    UpperHalf table{};
    for (size_t at = 0; at < table.size(); ++at) table[at] = decode_byte(kCodePages[page], static_cast<char>(at + 128));
    return table;
  })[byte - 128];
}

// Moves one character that starts with a high byte to `out`. Returns whether it was UTF-8.
bool take_high_bytes(std::string_view& raw, size_t page, std::string& out) {
  const size_t length = utf8_sequence_length(raw);
  if (length > 0) {
    out += raw.substr(0, length);
  } else {
    append_utf8(out, high_character(page, static_cast<unsigned char>(raw[0])));
  }
  raw.remove_prefix(std::max<size_t>(length, 1));
  return length > 0;
}

std::optional<char32_t> hex_at(std::string_view text, size_t at, size_t digits) {
  if (text.size() < at + digits) return std::nullopt;
  uint32_t value = 0;
  const char* last = text.data() + at + digits;
  return std::from_chars(text.data() + at, last, value, 16).ptr == last ? std::optional<char32_t>(value) : std::nullopt;
}

// The standard has no surrogate pairs in \X2\ , but exporters write UTF-16 there.
size_t decode_hex_run(std::string_view raw, size_t digits, std::string& out) {
  size_t at = 4;
  while (std::optional<char32_t> unit = hex_at(raw, at, digits)) {
    at += digits;
    if (*unit >= 0xD800 && *unit < 0xDC00) {
      constexpr std::string_view kNextRun = R"(\X0\\X2\)";  // Some close the run after each unit.
      const size_t next = raw.substr(at).starts_with(kNextRun) ? at + kNextRun.size() : at;
      if (const std::optional<char32_t> low = hex_at(raw, next, 4); low && *low >= 0xDC00 && *low < 0xE000) {
        unit = 0x10000 + ((*unit - 0xD800) << 10U) + (*low - 0xDC00);
        at = next + 4;
      }
    }
    append_utf8(out, *unit);
  }
  if (raw.substr(at).starts_with(R"(\X0\)")) return at + 4;
  return at > 4 ? at : 0;
}

// Returns the length of the escape that starts `raw`, or 0 if there is none.
size_t decode_escape(std::string_view raw, size_t& page, std::string& out) {
  if (raw.starts_with(R"(\\)")) {
    out += '\\';
    return 2;
  }
  if (raw.starts_with(R"(\S\)") && raw.size() > 3 && is_ascii(raw[3])) {
    append_utf8(out, high_character(page, static_cast<unsigned char>(raw[3]) + 128U));
    return 4;
  }
  if (raw.size() > 3 && raw[1] == 'P' && raw[2] >= 'A' && raw[2] <= 'I' && raw[3] == '\\') {
    page = raw[2] - 'A';
    return 4;
  }
  if (const std::optional<char32_t> code = hex_at(raw, 3, 2); code && raw.starts_with(R"(\X\)")) {
    append_utf8(out, *code);
    return 5;
  }
  if (raw.starts_with(R"(\X2\)")) return decode_hex_run(raw, 4, out);
  if (raw.starts_with(R"(\X4\)")) return decode_hex_run(raw, 8, out);
  return raw.starts_with(R"(\N\)") || raw.starts_with(R"(\F\)") ? 3 : 0;  // Directions for a printer.
}

}  // namespace

DecodedString decode_string(std::string_view raw, std::string& storage) {
  unsigned special = 0;
  for (const char c : raw)
    special |= static_cast<unsigned>(c == '\\') | static_cast<unsigned>(c == '\'' || !is_ascii(c));
  if (special == 0) return {.text = raw};

  storage.clear();
  DecodedString decoded;
  size_t page = 0;
  while (!raw.empty()) {
    if (!is_ascii(raw[0])) {
      if (!take_high_bytes(raw, page, storage)) decoded.has_legacy_bytes = true;
    } else if (const size_t length = raw[0] == '\\' ? decode_escape(raw, page, storage) : 0; length > 0) {
      raw.remove_prefix(length);
    } else {
      storage += raw[0];
      raw.remove_prefix(raw.starts_with("''") ? 2 : 1);
    }
  }
  decoded.text = storage;
  return decoded;
}

std::string as_utf8(std::string_view raw) {
  std::string out;
  while (!raw.empty()) {
    if (is_ascii(raw[0])) {
      out += raw[0];
      raw.remove_prefix(1);
    } else {
      take_high_bytes(raw, 0, out);
    }
  }
  return out;
}

}  // namespace bimq::step
