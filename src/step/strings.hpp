#pragma once

#include <string>
#include <string_view>

namespace bimq::step {

struct DecodedString {
  std::string_view text;          // UTF-8; points into the input if there was nothing to decode.
  bool has_legacy_bytes = false;  // Raw bytes that are not UTF-8 were read as characters of the code page.
};

// Decodes what stands between a string's quotes, once line breaks are gone: '' and \\ , \S\ with \P?\ , \X\ ,
// \X2\ and \X4\ . A backslash that starts none of these is a backslash, as in an unescaped Windows path.
DecodedString decode_string(std::string_view raw, std::string& storage);

// A statement as written, with escapes left alone, but as valid UTF-8.
std::string as_utf8(std::string_view raw);

}  // namespace bimq::step
