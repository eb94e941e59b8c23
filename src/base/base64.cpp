#include "base/base64.hpp"

#include <boost/beast/core/detail/base64.hpp>

namespace bimq {

std::string to_base64(std::string_view bytes) {
  std::string code(boost::beast::detail::base64::encoded_size(bytes.size()), '\0');
  boost::beast::detail::base64::encode(code.data(), bytes.data(), bytes.size());
  return code;
}

// Beast stops at the first character that does not belong, and does not say so.
std::optional<std::string> from_base64(std::string_view code) {
  std::string bytes(code.size(), '\0');
  bytes.resize(boost::beast::detail::base64::decode(bytes.data(), code.data(), code.size()).first);
  return to_base64(bytes) == code ? std::optional(bytes) : std::nullopt;
}

}  // namespace bimq
