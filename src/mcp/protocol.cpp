#include "mcp/protocol.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

namespace bimq::mcp {
namespace {

constexpr std::string_view kRevisionKey = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
constexpr std::string_view kServerInfoKey = "io.modelcontextprotocol/serverInfo";

Failure bad_request(Code code, std::string message) {
  return {.code = code, .message = std::move(message), .http_status = 400};
}

Failure unsupported(std::string_view revision) {
  Failure failure = bad_request(Code::kUnsupportedRevision, "unsupported protocol version " + in_quotes(revision));
  failure.data = Datum::object().set("supported", supported_revisions()).set("requested", revision);
  return failure;
}

bool is_known_revision(std::string_view revision) { return std::ranges::count(kRevisions, revision) > 0; }

bool is_id(const Datum& id) { return id.string() != nullptr || id.integer() != nullptr; }

std::string_view flaw_in_envelope(const Datum& message) {
  if (message.members() == nullptr) return "a message must be an object";
  if (message["jsonrpc"].text() != "2.0") return "jsonrpc must be \"2.0\"";
  if (message["method"].text().empty()) return "method must be a string";
  if (message.find("id") != nullptr && !is_id(message["id"])) return "id must be a string or an integer";
  return {};
}

std::optional<Failure> check_revision_header(const Headers* headers) {
  if (headers == nullptr || !headers->revision || is_known_revision(*headers->revision)) return std::nullopt;
  return unsupported(*headers->revision);
}

// Only the shape that the protocol's schema gives. What is wrong within the arguments is a tool's own error.
std::optional<Failure> check_params(const Request& request) {
  const auto is_object = [](const Datum& value) { return value.is_null() || value.members() != nullptr; };
  if (!is_object(request.params)) return Failure{.code = Code::kInvalidParams, .message = "params must be an object"};
  if (request.method != "tools/call" || is_object(request.params["arguments"])) return std::nullopt;
  return Failure{.code = Code::kInvalidParams, .message = "params.arguments must be an object"};
}

std::optional<Failure> check_headers(const Request& request, const Headers& headers, std::string_view revision) {
  const auto mismatch = [](std::string_view header, std::string_view value) {
    return bad_request(Code::kHeaderMismatch,
                       fmt::format("the header {} must be {}, as in the body", header, in_quotes(value)));
  };
  if (headers.revision != revision) return mismatch("MCP-Protocol-Version", revision);
  if (!is_known_revision(revision)) return std::nullopt;  // Its other headers are not ours to judge.
  if (headers.method != request.method) return mismatch("Mcp-Method", request.method);
  const std::string* name = request.params["name"].string();
  if (request.method == "tools/call" && name != nullptr && headers.name != *name) return mismatch("Mcp-Name", *name);
  return std::nullopt;
}

std::optional<Failure> check_modern(const Request& request, const Headers* headers) {
  const Datum& meta = request.params["_meta"];
  const std::string* revision = meta[kRevisionKey].string();
  if (std::optional<Failure> failure = check_revision_header(headers); failure && revision == nullptr) return failure;
  if (revision == nullptr || meta[kCapabilitiesKey].members() == nullptr) {
    return bad_request(Code::kInvalidParams,
                       fmt::format("params._meta must hold {} and {}", kRevisionKey, kCapabilitiesKey));
  }
  if (headers != nullptr) {
    if (std::optional<Failure> failure = check_headers(request, *headers, *revision)) return failure;
  }
  return is_known_revision(*revision) ? std::nullopt : std::optional(unsupported(*revision));
}

bool is_modern(const Request& request, const Headers* headers) {
  const Datum* stated = request.params["_meta"].find(kRevisionKey);
  return request.method == "server/discover" || (stated != nullptr && !is_legacy_revision(stated->text())) ||
         (headers != nullptr && headers->revision && !is_legacy_revision(*headers->revision));
}

Datum envelope() { return Datum::object().set("jsonrpc", "2.0"); }

}  // namespace

bool is_legacy_revision(std::string_view revision) {
  return revision <= kNewestLegacyRevision && is_known_revision(revision);
}

Request read_request(Datum message, const Headers* headers) {
  Request request;
  const bool response = message.find("result") != nullptr || message.find("error") != nullptr;
  if (response && message.find("method") == nullptr) return request;
  if (is_id(message["id"])) request.id = message["id"];
  if (const std::string_view flaw = flaw_in_envelope(message); !flaw.empty()) {
    request.failure = bad_request(Code::kInvalidRequest, std::string(flaw));
    return request;
  }
  request.method = message["method"].text();
  for (auto& [key, value] : *message.members()) {
    if (key == "params") request.params = std::move(value);
  }
  if (request.id.is_null()) {
    request.failure = check_revision_header(headers);
    return request;
  }
  request.modern = is_modern(request, headers);
  if (request.modern) request.failure = check_modern(request, headers);
  if (!request.failure) request.failure = check_params(request);
  return request;
}

std::string result_message(const Request& request, Datum result) {
  if (request.modern) {
    result.set("resultType", "complete").set("_meta", Datum::object().set(kServerInfoKey, server_info()));
  }
  return to_json(envelope().set("id", request.id).set("result", std::move(result)));
}

std::string error_message(const Datum& id, const Failure& failure) {
  Datum error = Datum::object().set("code", static_cast<int>(failure.code)).set("message", failure.message);
  if (!failure.data.is_null()) error.set("data", failure.data);
  Datum message = envelope();
  if (!id.is_null()) message.set("id", id);  // Unlike JSON-RPC, no revision's schema allows null.
  return to_json(message.set("error", std::move(error)));
}

std::string notification_message(std::string_view method, Datum params) {
  return to_json(envelope().set("method", method).set("params", std::move(params)));
}

std::string size_limit_in_words() { return fmt::format("a message has at most {} bytes", limits::kRequestBytes); }

Datum server_info() { return Datum::object().set("name", "bimq").set("version", version()); }

Datum supported_revisions() { return Datum::List(kRevisions.begin(), kRevisions.end()); }

}  // namespace bimq::mcp
