#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "net/url.hpp"

namespace bimq::net {

using Clock = std::chrono::steady_clock;
using Headers = std::vector<std::pair<std::string, std::string>>;

struct Request {
  Url url;
  Headers headers;
  std::optional<std::string_view> body;  // With one it is a POST, else a GET.
  // Takes the body of a 2xx response piece by piece, however long, in place of Response::body. It may throw.
  std::function<void(std::string_view piece)> sink;
  size_t most_bytes = size_t{32} << 20;  // Of Response::body.
  std::chrono::milliseconds connect_timeout{10'000};
  std::chrono::milliseconds timeout{0};        // For the whole exchange. 0 for none.
  std::chrono::milliseconds stall_timeout{0};  // For a silence, at any point. 0 for none.
  bool accept_gzip = false;                    // The body is then unpacked as it comes.
  Clock::time_point deadline = Clock::time_point::max();
};

struct Response {
  int status = 0;
  Headers headers;
  std::string body;

  [[nodiscard]] bool ok() const { return status >= 200 && status < 300; }
  // Empty if there is none.
  [[nodiscard]] std::string_view header(std::string_view name) const;
};

// No whole response came. Of the URL, the message has only host and port.
class Failure : public Error {
 public:
  enum class Cause : uint8_t {
    kUnreachable,  // No such host, or no connection to it.
    kCut,
    kTimeout,
    kDeadline,
    kOther,
  };

  Failure(Cause cause, const std::string& message) : Error(ErrorKind::kSystem, message), cause_(cause) {}

  [[nodiscard]] Cause cause() const { return cause_; }
  // Whether another attempt may do better.
  [[nodiscard]] bool transient() const { return cause_ == Cause::kCut || cause_ == Cause::kTimeout; }

 private:
  Cause cause_;
};

// Speaks HTTP and keeps its connections open. It follows no redirect, and takes proxies from the environment except
// for loopback. For one thread at a time; different Clients may run at once.
class Client {
 public:
  // Any status is a response. Throws Failure, what the sink threw, or that the thread's activity was cancelled.
  Response send(const Request& request);

 private:
  std::shared_ptr<void> connections_;  // libcurl's multi handle, from the first request on.
};

}  // namespace bimq::net
