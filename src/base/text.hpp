#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// All text in bimq is UTF-8.
namespace bimq {

std::string_view trim(std::string_view text);
// The pieces between separators, trimmed, without the empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> pieces, std::string_view separator = ", ");
// The first `most` pieces, then "and 12 more".
std::string join_some(std::span<const std::string> pieces, size_t most);
// "1 door", "2 doors"
std::string counted(size_t count, std::string_view noun);

// For comparing regardless of letter case, in any script.
std::string fold_case(std::string_view text);
// Regardless of accents as well: "Phòng" gives "phong".
std::string fold_accents(std::string_view text);
// What is left of a name without letter case, spaces and underscores: "Fire Rating" gives "firerating".
std::string name_key(std::string_view name);
// `*` stands for any run of characters.
bool matches_wildcards(std::string_view pattern, std::string_view text);

// The length of the well-formed UTF-8 sequence that starts `text`, or 0.
size_t utf8_sequence_length(std::string_view text);
bool is_utf8(std::string_view text);
// Appends U+FFFD for what is no Unicode scalar value.
void append_utf8(std::string& out, char32_t code_point);
// The longest start of at most `bytes` that splits no character.
std::string_view utf8_prefix(std::string_view text, size_t bytes);
// In quotes and shortened, for a message.
std::string in_quotes(std::string_view text);

// Writes control characters, direction overrides and stray bytes as escapes, so that they cannot act on a terminal.
// JSON stays the same JSON.
std::string printable(std::string_view text);
// The same, but line feeds and tabs stay.
std::string printable_lines(std::string_view text);
size_t display_width(std::string_view text);

}  // namespace bimq
