#include "mcp/http/gate.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"

namespace bimq::mcp {
namespace {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

// "[::1]:80" gives "::1".
std::string host_of(std::string_view authority) {
  const size_t colon = authority.rfind(':');
  if (colon != std::string_view::npos && parse_unsigned(authority.substr(colon + 1))) {
    authority = authority.substr(0, colon);
  }
  if (authority.starts_with('[') && authority.ends_with(']')) authority = authority.substr(1, authority.size() - 2);
  return lower_case(authority);
}

// Empty if it is no origin.
std::string_view authority_of(std::string_view origin) {
  const size_t start = origin.find("://");
  if (start == std::string_view::npos || origin.find_first_of("/?#@*, ", start + 3) != std::string_view::npos)
    return {};
  return origin.substr(start + 3);
}

bool is_loopback(std::string_view host) {
  return host == "localhost" || host == "::1" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string_view::npos);
}

}  // namespace

Gate::Gate(const HttpOptions& options) {
  const std::string_view address = options.address;
  const size_t colon = address.rfind(':');
  const std::optional<uint64_t> port = parse_unsigned(address.substr(colon + 1));
  if (!port || *port > UINT16_MAX || colon == 0) {
    throw usage_error("--http takes [HOST:]PORT, such as 8080 or 127.0.0.1:8080, not {}", in_quotes(address));
  }
  port_ = static_cast<uint16_t>(*port);
  if (colon != std::string_view::npos && host_of(address) != "localhost") host_ = host_of(address);

  if (options.token) {
    // An unset shell variable must not mean "no token".
    if (options.token->empty() || !std::ranges::all_of(*options.token, [](char c) { return c > ' ' && c <= '~'; })) {
      throw usage_error("BIMQ_TOKEN must be printable ASCII without spaces, and not empty");
    }
    token_hash_ = sha256(*options.token);
  } else if (!is_loopback(host_)) {
    throw usage_error(
        "{} is not a loopback address; set BIMQ_TOKEN to a secret that clients must send as a bearer token",
        in_quotes(host_));
  }

  for (std::string_view origin : options.allowed_origins) {
    if (origin.ends_with('/')) origin.remove_suffix(1);
    if (authority_of(origin).empty()) {
      throw usage_error("--allow-origin takes an origin such as https://app.example.com, not {}", in_quotes(origin));
    }
    origins_.push_back(lower_case(origin));
  }
}

Gate::Verdict Gate::judge(const Head& head) const {
  if (!allows_host(head.header("Host").value_or(""))) return {.status = 403, .reason = "this Host is not allowed"};
  const std::optional<std::string> origin = head.header("Origin");
  if (!origin) return judge_request(head);
  if (std::ranges::count(origins_, lower_case(*origin)) == 0) {
    // Local tools send such an origin. A local page gets no further, since its browser first asks for CORS headers.
    if (is_loopback(host_of(authority_of(*origin)))) return judge_request(head);
    return {.status = 403, .reason = "this Origin is not allowed; see --allow-origin"};
  }
  Verdict verdict;
  if (head.method == "OPTIONS") {  // A browser sends no token with this question.
    verdict = {
        .status = 204,
        .headers = {{"Access-Control-Allow-Methods", "POST"},
                    {"Access-Control-Allow-Headers",
                     "Authorization, Content-Type, MCP-Protocol-Version, Mcp-Session-Id, Mcp-Method, Mcp-Name"}}};
  } else {
    verdict = judge_request(head);
  }
  verdict.headers.emplace_back("Access-Control-Allow-Origin", *origin);
  verdict.headers.emplace_back("Access-Control-Expose-Headers", kSessionHeader);
  verdict.headers.emplace_back("Vary", "Origin");
  return verdict;
}

// Against a page whose own name has been pointed at this machine. Off loopback the server cannot know its names, and
// the token keeps such a page out.
bool Gate::allows_host(std::string_view authority) const {
  const std::string host = host_of(authority);
  if (host.empty()) return false;
  return !is_loopback(host_) || is_loopback(host) || std::ranges::any_of(origins_, [&](const std::string& origin) {
    return host_of(authority_of(origin)) == host;
  });
}

bool Gate::has_token(const Head& head) const {
  constexpr std::string_view kScheme = "Bearer ";
  const std::string given = head.header("Authorization").value_or("");
  // Hashes are compared, so that the time it takes tells nothing of the token.
  return equals_ignoring_case(given.substr(0, kScheme.size()), kScheme) &&
         sha256(trim(std::string_view(given).substr(kScheme.size()))) == token_hash_;
}

Gate::Verdict Gate::judge_request(const Head& head) const {
  if (!token_hash_.empty() && !has_token(head)) {
    return {.status = 401,
            .reason = "send the server's token as Authorization: Bearer TOKEN",
            .headers = {{"WWW-Authenticate", "Bearer realm=\"bimq\""}}};
  }
  if (head.target.substr(0, head.target.find('?')) != kPath) {
    return {.status = 404, .reason = fmt::format("the endpoint is {}", kPath)};
  }
  if (head.method != "POST") return {.status = 405, .reason = "only POST is served", .headers = {{"Allow", "POST"}}};
  if (!head.sends_json() || head.header("Content-Encoding").value_or("identity") != "identity") {
    return {.status = 415, .reason = "the body must be application/json, not compressed"};
  }
  if (!head.accepts_json() && !head.accepts_events()) {
    return {.status = 406, .reason = "accept application/json or text/event-stream"};
  }
  return {};
}

}  // namespace bimq::mcp
