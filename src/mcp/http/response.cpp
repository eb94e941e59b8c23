#include "mcp/http/response.hpp"

#include <fmt/core.h>

#include <boost/beast/http/status.hpp>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

namespace bimq::mcp {

Response::Response(const Head& head, HeaderList headers, bool keep_alive)
    : headers_(std::move(headers)),
      keep_alive_(keep_alive && head.has_chunks),
      takes_json_(head.accepts_json()),
      takes_events_(head.accepts_events() && head.has_chunks),
      wants_body_(head.method != "HEAD") {}

std::string Response::start(int status) const {
  namespace http = boost::beast::http;
  const std::string_view phrase = http::obsolete_reason(http::int_to_status(status));
  std::string text = fmt::format("HTTP/1.1 {} {}\r\nCache-Control: no-store\r\n", status, phrase);
  for (const auto& [name, value] : headers_) text += fmt::format("{}: {}\r\n", name, value);
  return keep_alive_ ? text : text + "Connection: close\r\n";
}

std::string Response::whole(int status, const std::string& json) const {
  if (status == 204) return start(status) + "\r\n";
  return fmt::format("{}{}Content-Length: {}\r\n\r\n{}", start(status),
                     json.empty() ? "" : "Content-Type: application/json\r\n", json.size(),
                     wants_body_ ? std::string_view(json) : "");
}

// Empty once it has begun.
std::string Response::begin_stream() {
  if (std::exchange(streaming_, true)) return {};
  return start(200) + "Content-Type: text/event-stream\r\nX-Accel-Buffering: no\r\nTransfer-Encoding: chunked\r\n\r\n";
}

std::string Response::notification(const std::string& json) {
  if (!takes_events_) return {};
  const std::string event = fmt::format("event: message\ndata: {}\n\n", json);
  return begin_stream() + fmt::format("{:x}\r\n{}\r\n", event.size(), event);
}

std::string Response::reply(const Reply& reply) {
  constexpr std::string_view kLastChunk = "0\r\n\r\n";
  if (reply.begins_session) headers_.emplace_back(kSessionHeader, to_string(boost::uuids::random_generator()()));
  // Status 202 is for notifications. A request gets JSON or a stream, and only a stream can be empty.
  if (reply.json.empty()) return reply.cancelled && takes_events_ ? begin_stream().append(kLastChunk) : whole(202, {});
  const bool as_event = streaming_ || (takes_events_ && !takes_json_ && reply.http_status == 200);
  return as_event ? notification(reply.json).append(kLastChunk) : whole(reply.http_status, reply.json);
}

std::string Response::rejection(int status, const std::string& reason) {
  make_last();
  return whole(status, error_message({}, {.code = Code::kInvalidRequest, .message = reason}));
}

}  // namespace bimq::mcp
