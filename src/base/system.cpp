#include "base/system.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/error.hpp"
#include "base/os/files.hpp"

// What the standard library can do. The rest is in os/.
namespace bimq {

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

bool write_output(std::string_view text) { return os::write_all(os::kStandardOutput, text) == text.size(); }

std::string last_system_error() { return std::generic_category().message(errno); }

std::string decode_text(std::string bytes, std::string_view file) {
  const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::string text = take_as_utf8(bytes, wide ? "UTF-16" : "UTF-8");
  if (bytes.empty()) return text.starts_with("\uFEFF") ? text.substr(3) : text;
  throw Error(ErrorKind::kInput, "this is not UTF-8 text; save it as UTF-8 (in Excel, \"CSV UTF-8\")",
              place_of(file, std::ranges::count(text, '\n') + 1));
}

}  // namespace bimq
