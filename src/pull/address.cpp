#include "pull/address.hpp"

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/text.hpp"

namespace bimq::pull {
namespace {

constexpr size_t kObjectIdLength = 32;

[[noreturn]] void fail_address() {
  throw usage_error(
      "this is not the address of a Speckle model; open the model in a browser and copy its address, such as "
      "https://HOST/projects/PROJECT/models/MODEL");
}

std::string id_from(std::string_view text) {
  if (!is_id(text)) fail_address();
  return std::string(text);
}

Resource resource_from(std::string_view text) {
  if (text == "all") return {};
  if (text.starts_with('$')) return {.folder = std::string(text.substr(1))};
  if (const size_t at = text.find('@'); at != std::string_view::npos)
    return {.model = id_from(text.substr(0, at)), .version = id_from(text.substr(at + 1))};
  if (text.size() == kObjectIdLength) return {.object = id_from(text)};
  return {.model = id_from(text)};
}

// `rest` is what follows `kind` in the path. A model's name may have slashes.
std::vector<Resource> resources_from(bool legacy, std::string_view kind, std::string_view rest) {
  if (legacy) {
    if (kind.empty()) return {{.name = "main"}};
    if (kind == "commits") return {{.version = id_from(rest)}};
    if (kind == "objects") return {{.object = id_from(rest)}};
    if (kind == "branches" && !rest.empty()) return {{.name = std::string(rest)}};
    fail_address();
  }
  if (!kind.empty() && kind != "models") fail_address();
  if (rest.ends_with("/versions") && !rest.starts_with('$')) rest = rest.substr(0, rest.rfind('/'));
  std::vector<Resource> resources;
  for (const std::string_view one : split(rest, ',')) resources.push_back(resource_from(one));
  if (resources.empty()) resources.emplace_back();
  return resources;
}

}  // namespace

bool is_id(std::string_view text) {
  constexpr size_t kLongest = 100;
  return !text.empty() && text.size() <= kLongest &&
         std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; });
}

Address Address::parse(std::string_view text) {
  const std::optional<net::Url> url = net::Url::parse(trim(text));
  if (!url) fail_address();
  if (!url->user.empty() || !url->password.empty())
    throw usage_error("Speckle takes no name or password in an address; put a token in SPECKLE_TOKEN");
  const std::string path = net::percent_decoded(url->path);
  const std::vector<std::string_view> steps = split(path, '/');
  if (steps.size() < 2 || (steps[0] != "projects" && steps[0] != "streams")) fail_address();
  std::string rest;
  for (size_t at = 3; at < steps.size(); ++at) rest += fmt::format("{}{}", at > 3 ? "/" : "", steps[at]);

  Address address{.server = {.scheme = url->scheme, .host = url->host, .port = url->port},
                  .project = id_from(steps[1]),
                  .resources = resources_from(steps[0] == "streams", steps.size() > 2 ? steps[2] : "", rest)};
  constexpr std::string_view kKey = "embedToken=";
  for (const std::string_view parameter : split(url->query, '&')) {
    if (parameter.starts_with(kKey))
      address.embed_token = net::percent_decoded(std::string(parameter.substr(kKey.size())));
  }
  return address;
}

std::string Address::link_to(const Resource& resource) const {
  std::string last = resource.object.empty() ? resource.model : resource.object;
  if (!resource.version.empty()) last += "@" + resource.version;
  if (last.empty()) last = resource.folder.empty() ? "all" : "$" + printable(resource.folder);
  return fmt::format("{}/projects/{}/models/{}", server.text(), project, last);
}

std::string Address::token(std::string_view users) const {
  const std::string_view chosen = trim(users).empty() ? embed_token : trim(users);
  if (!std::ranges::all_of(chosen, [](unsigned char c) { return std::isgraph(c) != 0; }))
    throw usage_error("the token has a space or another character that no Speckle token has; check SPECKLE_TOKEN");
  if (!chosen.empty() && server.scheme != "https" && !server.is_loopback()) {
    throw usage_error(
        "a token is not sent to {} over plain http, where others could read it; use https, or no token for a public "
        "project",
        server.address());
  }
  return std::string(chosen);
}

}  // namespace bimq::pull
