#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mcp/protocol.hpp"

namespace bimq::mcp {

using HeaderList = std::vector<std::pair<std::string, std::string>>;

inline constexpr std::string_view kSessionHeader = "Mcp-Session-Id";

// An HTTP request before its body.
struct Head {
  std::string method;
  std::string target;
  HeaderList headers;
  bool has_chunks = true;  // False for HTTP/1.0.

  // A repeated header's values are joined with commas, and so match no single one.
  [[nodiscard]] std::optional<std::string> header(std::string_view name) const;
  [[nodiscard]] bool sends_json() const;
  [[nodiscard]] bool awaits_continue() const;
  [[nodiscard]] bool accepts_json() const;
  [[nodiscard]] bool accepts_events() const;
  // Empty if it names none.
  [[nodiscard]] std::string session_id() const { return header(kSessionHeader).value_or(""); }
  [[nodiscard]] Headers mcp_headers() const;
};

}  // namespace bimq::mcp
