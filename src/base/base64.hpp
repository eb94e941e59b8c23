#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bimq {

// With padding, on one line.
std::string to_base64(std::string_view bytes);
// Nothing for text that to_base64() would not give.
std::optional<std::string> from_base64(std::string_view code);

}  // namespace bimq
