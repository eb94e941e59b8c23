#pragma once

#include <string>

#include "pull/address.hpp"
#include "pull/server.hpp"

namespace bimq::pull {

struct Version {
  std::string id;  // Empty if the address names an object.
  std::string root;
};

// Throws, with what to do instead, unless the address comes to one version that is a graph of JSON objects.
Version find_version(Server& server, const Address& address);

}  // namespace bimq::pull
