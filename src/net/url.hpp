#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bimq::net {

// An http or https URL. Its parts are spelt as they were, with their percent escapes.
struct Url {
  std::string scheme;
  std::string user;
  std::string password;
  std::string host;  // An IPv6 address has its brackets.
  std::string port;  // Empty for the scheme's.
  std::string path;  // Starts with a slash.
  std::string query;

  // Nothing if it is malformed or has another scheme.
  static std::optional<Url> parse(std::string_view text);

  [[nodiscard]] std::string text() const;
  // Host and port: all that a message may show.
  [[nodiscard]] std::string address() const;
  // Whether the host can only be this machine.
  [[nodiscard]] bool is_loopback() const;
  // The parts that may be credentials, both as spelt and decoded.
  [[nodiscard]] std::vector<std::string> secrets() const;
};

std::string percent_decoded(const std::string& text);

}  // namespace bimq::net
