#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "net/url.hpp"

namespace bimq::pull {

// What an address names within its project. At most one of `object`, `name` and `folder` is set.
struct Resource {
  std::string model;
  std::string version;  // The latest if empty.
  std::string object;
  std::string name;    // A model's.
  std::string folder;  // The models whose names start with it. With nothing set, all models.
};

// A Speckle address as a browser shows it.
struct Address {
  net::Url server;  // With no path, query or credentials.
  std::string project;
  std::vector<Resource> resources;  // At least one.
  std::string embed_token;

  // Throws a usage error, which does not repeat the text: that may hold a token.
  static Address parse(std::string_view text);

  [[nodiscard]] std::string link_to(const Resource& resource) const;
  // The user's token, else the address's own, else none. Throws a usage error if it could not be sent safely.
  [[nodiscard]] std::string token(std::string_view users) const;
};

// Whether it is safe as a step of a path.
bool is_id(std::string_view text);

}  // namespace bimq::pull
