#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mcp/http/head.hpp"

namespace bimq::mcp {

struct HttpOptions {
  std::string address;  // [HOST:]PORT
  std::optional<std::string> token;
  std::vector<std::string> allowed_origins;
};

// Where the server listens, and which requests it lets in.
class Gate {
 public:
  static constexpr std::string_view kPath = "/mcp";

  struct Verdict {
    int status = 0;  // 0 to go on and read the body.
    std::string reason;
    HeaderList headers;  // For the response, either way.
  };

  // Throws a usage error for options that are malformed or unsafe.
  explicit Gate(const HttpOptions& options);

  // An IP address, without brackets.
  [[nodiscard]] const std::string& host() const { return host_; }
  [[nodiscard]] uint16_t port() const { return port_; }

  [[nodiscard]] Verdict judge(const Head& head) const;

 private:
  [[nodiscard]] bool allows_host(std::string_view authority) const;
  [[nodiscard]] bool has_token(const Head& head) const;
  [[nodiscard]] Verdict judge_request(const Head& head) const;

  std::string host_ = "127.0.0.1";
  uint16_t port_ = 0;
  std::string token_hash_;  // Empty if none is needed.
  std::vector<std::string> origins_;
};

}  // namespace bimq::mcp
