#include "sources/json/encoding.hpp"

#include "base/system.hpp"
#include "base/text.hpp"

namespace bimq::json {
namespace {

bool is_utf16(std::string_view start) { return start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF"); }

// Without half a character at its end.
std::string_view whole_characters(std::string_view utf16) {
  utf16.remove_suffix(utf16.size() % 2);
  const auto high_byte = static_cast<uint8_t>(utf16[utf16.size() - (utf16[0] == '\xFF' ? 1 : 2)]);
  return (high_byte & 0xFCU) == 0xD8 ? utf16.substr(0, utf16.size() - 2) : utf16;
}

}  // namespace

std::shared_ptr<const Bytes> as_utf8(std::shared_ptr<const Bytes> file) {
  if (!is_utf16(file->slice(0, 2))) return file;
  return std::make_shared<MemoryBytes>(file->name(), decode_text(file->slice(0, file->size()), file->name()));
}

std::string readable_start(const Bytes& file, std::string_view start) {
  if (is_utf16(start)) return std::string(trim(decode_text(std::string(whole_characters(start)), file.name())));
  return std::string(trim(start.substr(start.starts_with("\uFEFF") ? 3 : 0)));
}

}  // namespace bimq::json
