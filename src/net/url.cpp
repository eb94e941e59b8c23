#include "net/url.hpp"

#include <algorithm>
#include <memory>

#include "base/ascii.hpp"
#include "base/text.hpp"
#include "net/curl.hpp"

namespace bimq::net {
namespace {

using Allocated = std::unique_ptr<char, void (*)(void*)>;  // By libcurl.

}  // namespace

std::string percent_decoded(const std::string& text) {
  int size = 0;  // %00 would end a C string.
  const Allocated decoded(BIMQ_CURL(easy_unescape)(nullptr, text.c_str(), 0, &size), BIMQ_CURL(free));
  if (!decoded) throw std::bad_alloc();
  return {decoded.get(), static_cast<size_t>(size)};
}

std::optional<Url> Url::parse(std::string_view text) {
  if (std::ranges::any_of(text, is_space) || text.find("://") == std::string_view::npos) return std::nullopt;
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(BIMQ_CURL(url)(), BIMQ_CURL(url_cleanup));
  if (BIMQ_CURL(url_set)(parsed.get(), CURLUPART_URL, std::string(text).c_str(), 0) != CURLUE_OK) return std::nullopt;
  const auto part = [&](CURLUPart which) {
    char* found = nullptr;
    BIMQ_CURL(url_get)(parsed.get(), which, &found, 0);
    const Allocated owner(found, BIMQ_CURL(free));
    return std::string(found != nullptr ? found : "");
  };
  Url url{.scheme = part(CURLUPART_SCHEME),
          .user = part(CURLUPART_USER),
          .password = part(CURLUPART_PASSWORD),
          .host = part(CURLUPART_HOST),
          .port = part(CURLUPART_PORT),
          .path = part(CURLUPART_PATH),
          .query = part(CURLUPART_QUERY)};
  if (url.scheme != "http" && url.scheme != "https") return std::nullopt;
  return url;
}

std::string Url::text() const {
  const std::string credentials = user.empty() && password.empty() ? "" : user + ":" + password + "@";
  return scheme + "://" + credentials + address() + path + (query.empty() ? "" : "?" + query);
}

std::string Url::address() const { return port.empty() ? host : host + ":" + port; }

// libcurl has already written any IPv4 address as four decimal numbers.
bool Url::is_loopback() const {
  const std::string name = fold_case(host);
  if (name.find_first_not_of("0123456789.") == std::string::npos) return name.starts_with("127.") || name == "0.0.0.0";
  return name == "localhost" || name.ends_with(".localhost") || name == "[::1]" || name == "[::]";
}

std::vector<std::string> Url::secrets() const {
  constexpr size_t kShortestToken = 8;  // A shorter value in a query is a setting, such as "v=1".
  std::vector<std::string> found;
  const auto add = [&](const std::string& secret) {
    if (secret.empty()) return;
    found.push_back(secret);
    found.push_back(percent_decoded(secret));
  };
  add(user);
  add(password);
  for (const std::string_view parameter : split(query, '&')) {
    const std::string_view value = parameter.substr(parameter.find('=') + 1);
    if (value.size() >= kShortestToken) add(std::string(value));
  }
  return found;
}

}  // namespace bimq::net
