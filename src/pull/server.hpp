#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/datum.hpp"
#include "net/retry.hpp"
#include "pull/address.hpp"

namespace bimq::pull {

using Listener = std::function<void(std::string_view message)>;

// One Speckle server, the only place to which the token goes.
class Server {
 public:
  // `on_wait` hears of each retry.
  Server(net::Url url, std::string token, Listener on_wait);

  // The reply's `data`. Throws what the server complains of.
  Datum query(std::string_view query, const Datum& variables);
  // A POST if there is a body. Gives `sink` the objects as lines of id, tab and JSON, in pieces of any size. Throws
  // net::Failure, without another attempt, if the reply breaks off after its first piece.
  void stream(const std::string& path, const std::optional<std::string>& body, const Listener& sink);
  // Before an attempt that follows `earlier_retries` fruitless ones.
  void wait(std::string_view reason, int earlier_retries) const;

  [[nodiscard]] std::string address() const { return url_.address(); }
  // The server's words, fit for a message: it may repeat the token.
  [[nodiscard]] std::string quoted(std::string_view words) const;

 private:
  net::Response send(const std::string& path, const std::optional<std::string>& body, const Listener& sink);
  [[noreturn]] void fail(const net::Response& response) const;
  [[nodiscard]] std::string_view token_advice() const;

  net::Url url_;
  std::string token_;
  net::Retries retries_;
  net::Client client_;
};

}  // namespace bimq::pull
