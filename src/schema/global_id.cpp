#include "schema/global_id.hpp"

#include <algorithm>
#include <array>

#include "base/ascii.hpp"

namespace bimq::schema {

bool is_global_id(std::string_view text) {
  static constexpr std::array<bool, 256> kIsDigit = [] {
    std::array<bool, 256> table{};
    for (size_t byte = 0; byte < 128; ++byte) table.at(byte) = is_word(static_cast<char>(byte)) || byte == '$';
    return table;
  }();
  return text.size() == 22 && text[0] >= '0' && text[0] <= '3' &&
         std::ranges::all_of(text, [](char c) { return kIsDigit[static_cast<unsigned char>(c)]; });
}

std::optional<std::string> global_id_of(std::string_view uuid) {
  constexpr std::string_view kHex = "0123456789abcdef";
  constexpr std::string_view kDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$";
  std::array<size_t, 33> nibbles{};  // The first stays 0: 22 digits hold 132 bits.
  size_t count = 0;
  for (const char c : uuid) {
    if (c == '-') continue;
    const size_t nibble = kHex.find(to_lower(c));
    if (nibble == std::string_view::npos || count == 40) return std::nullopt;
    // A UniqueId has eight more digits, the element's id, which Revit's exporter folds into the eight before.
    nibbles.at(1 + (count < 32 ? count : count - 8)) ^= nibble;
    ++count;
  }
  if (count != 32 && count != 40) return std::nullopt;
  std::string id;
  for (size_t at = 0; at < nibbles.size(); at += 3) {
    const size_t bits = (nibbles.at(at) << 8U) | (nibbles.at(at + 1) << 4U) | nibbles.at(at + 2);
    id += {kDigits[bits >> 6U], kDigits[bits & 63U]};
  }
  return id;
}

}  // namespace bimq::schema
