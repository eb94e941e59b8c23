#include "mcp/http/head.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/base64.hpp"
#include "base/text.hpp"

namespace bimq::mcp {
namespace {

bool is_media_type(std::string_view value, std::string_view type) {
  return equals_ignoring_case(trim(value.substr(0, value.find(';'))), type);
}

bool accepts(const Head& head, std::string_view type, std::string_view family) {
  const std::string accepted = head.header("Accept").value_or("*/*");
  return std::ranges::any_of(split(accepted, ','), [&](std::string_view one) {
    return is_media_type(one, type) || is_media_type(one, family) || is_media_type(one, "*/*");
  });
}

// A value that a header cannot hold travels as =?base64?...?=. Nothing if that is malformed.
std::optional<std::string> decoded(std::optional<std::string> value) {
  constexpr std::string_view kStart = "=?base64?";
  constexpr std::string_view kEnd = "?=";
  if (!value || !value->starts_with(kStart)) return value;
  std::string_view code = std::string_view(*value).substr(kStart.size());
  if (!code.ends_with(kEnd)) return value;
  code.remove_suffix(kEnd.size());
  return from_base64(code);
}

}  // namespace

std::optional<std::string> Head::header(std::string_view name) const {
  std::vector<std::string> values;
  for (const auto& [key, value] : headers) {
    if (equals_ignoring_case(key, name)) values.emplace_back(trim(value));
  }
  return values.empty() ? std::nullopt : std::optional(join(values));
}

bool Head::sends_json() const { return is_media_type(header("Content-Type").value_or(""), "application/json"); }

// HTTP/1.0 has no such status, and would take it for the answer.
bool Head::awaits_continue() const {
  return has_chunks && equals_ignoring_case(header("Expect").value_or(""), "100-continue");
}

bool Head::accepts_json() const { return accepts(*this, "application/json", "application/*"); }

bool Head::accepts_events() const { return accepts(*this, "text/event-stream", "text/*"); }

Headers Head::mcp_headers() const {
  return {
      .revision = header("MCP-Protocol-Version"), .method = header("Mcp-Method"), .name = decoded(header("Mcp-Name"))};
}

}  // namespace bimq::mcp
