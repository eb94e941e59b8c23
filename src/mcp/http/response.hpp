#pragma once

#include <string>

#include "mcp/http/head.hpp"
#include "mcp/outlet.hpp"

namespace bimq::mcp {

// The bytes that answer one HTTP request: plain JSON, unless a notification comes first and makes it a stream of
// events.
class Response {
 public:
  Response() = default;
  Response(const Head& head, HeaderList headers, bool keep_alive);

  // Empty if the client takes no events.
  [[nodiscard]] std::string notification(const std::string& json);
  [[nodiscard]] std::string reply(const Reply& reply);
  // For a request that is not read to its end, after which the connection cannot be used again.
  [[nodiscard]] std::string rejection(int status, const std::string& reason);

  void make_last() { keep_alive_ = false; }
  [[nodiscard]] bool keeps_alive() const { return keep_alive_; }

 private:
  [[nodiscard]] std::string start(int status) const;
  [[nodiscard]] std::string begin_stream();
  [[nodiscard]] std::string whole(int status, const std::string& json) const;

  HeaderList headers_;
  bool keep_alive_ = false;
  bool takes_json_ = true;
  bool takes_events_ = false;
  bool wants_body_ = true;
  bool streaming_ = false;
};

}  // namespace bimq::mcp
