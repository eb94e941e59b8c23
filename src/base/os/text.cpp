#include "base/os/text.hpp"

#include <iconv.h>

#include <cstring>

#include "base/error.hpp"
#include "base/system.hpp"

namespace bimq {
namespace {

// Moves both spans past what it converted. It stops at the first bytes that are no character.
void convert(const char* from, std::span<char>& in, const char* to, std::span<char>& out) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    throw Error(ErrorKind::kSystem, fmt::format("cannot convert text from {}: {}", from, last_system_error()));
  }
  char* next_in = in.data();
  char* next_out = out.data();
  size_t in_left = in.size();
  size_t out_left = out.size();
  iconv(converter, &next_in, &in_left, &next_out, &out_left);
  iconv_close(converter);
  in = in.last(in_left);
  out = out.last(out_left);
}

}  // namespace

std::string take_as_utf8(std::string& bytes, const char* character_set) {
  std::string text(2 * bytes.size(), '\0');
  std::span<char> in = bytes;
  std::span<char> out = text;
  convert(character_set, in, "UTF-8", out);
  text.resize(text.size() - out.size());
  bytes.erase(0, bytes.size() - in.size());
  return text;
}

char32_t decode_byte(const char* character_set, char byte) {
  char32_t character = 0xFFFD;
  std::span<char> in(&byte, 1);
  std::span<char> out(reinterpret_cast<char*>(&character), sizeof character);
  convert(character_set, in, "UTF-32LE", out);
  return character;
}

size_t os::find_bytes(std::string_view text, std::string_view wanted) {
  if (text.empty() || wanted.empty()) return text.find(wanted);  // Either may have no address.
  const void* found = memmem(text.data(), text.size(), wanted.data(), wanted.size());
  return found != nullptr ? static_cast<const char*>(found) - text.data() : std::string_view::npos;
}

const char* os::read_time(const char* text, const char* layout, std::tm& out) { return strptime(text, layout, &out); }

}  // namespace bimq
