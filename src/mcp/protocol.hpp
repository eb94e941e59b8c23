#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/datum.hpp"

// JSON-RPC as MCP uses it. The revisions that begin with `initialize` are called legacy; the stateless ones, in which
// each request states its revision, modern.
namespace bimq::mcp {

// The newest first.
inline constexpr std::array<std::string_view, 5> kRevisions = {"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26",
                                                               "2024-11-05"};
inline constexpr std::string_view kNewestLegacyRevision = kRevisions[1];
// The only one with batches, and the one to assume of a client that has named none.
inline constexpr std::string_view kBatchingRevision = kRevisions[3];

bool is_legacy_revision(std::string_view revision);

enum class Code : int16_t {
  kUnparsable = -32700,
  kInvalidRequest = -32600,
  kUnknownMethod = -32601,
  kInvalidParams = -32602,
  kInternal = -32603,
  kHeaderMismatch = -32020,
  kUnsupportedRevision = -32022,
};

struct Failure {
  Code code = Code::kInternal;
  std::string message;
  int http_status = 200;
  Datum data;
};

// What HTTP repeats of a request, for the sake of proxies.
struct Headers {
  std::optional<std::string> revision;
  std::optional<std::string> method;
  std::optional<std::string> name;
};

struct Request {
  Datum id;            // Null for a notification.
  std::string method;  // Empty for a client's response, which needs no reply either.
  Datum params;
  bool modern = false;
  std::optional<Failure> failure;  // Why it cannot be served.
};

// Checks all that does not depend on the method. `headers` is null on stdio.
Request read_request(Datum message, const Headers* headers);

// Each is one line of JSON.
std::string result_message(const Request& request, Datum result);
std::string error_message(const Datum& id, const Failure& failure);
std::string notification_message(std::string_view method, Datum params);

std::string size_limit_in_words();
Datum server_info();
Datum supported_revisions();

}  // namespace bimq::mcp
