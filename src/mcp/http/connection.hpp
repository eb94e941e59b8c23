#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

#include "mcp/http/gate.hpp"
#include "mcp/http/response.hpp"
#include "mcp/session.hpp"

// Asio and Beast are slow to compile, so this is included only within its folder.
namespace bimq::mcp {

namespace asio = boost::asio;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

class Connection;

struct Shared {
  const Tools& tools;
  const Gate& gate;
  asio::io_context io{1};
  std::list<std::shared_ptr<Connection>> connections;
  bool stopping = false;
  Workers workers;  // Last, so that the calls end before what they use does.
};

// A client's requests, one after another. One thread does all reading and writing, and never waits for a client; calls
// run on the workers.
class Connection final : public Outlet, public std::enable_shared_from_this<Connection> {
 public:
  using Clock = std::chrono::steady_clock;

  Connection(Shared& shared, tcp::socket socket);

  void notify(std::string json) override;
  // To the requests in hand that name the same session. Only from the thread that does the reading.
  void relay_cancellation(const Datum& id) override;
  void finish(Reply reply) override;

  void read_head();
  // Its place stays taken until its call has ended, so that going away is no means to pile up calls.
  void close();

  // The end of time if it is in use.
  [[nodiscard]] Clock::time_point idle_since() const { return idle_since_; }

 private:
  using Parser = boost::beast::http::request_parser<boost::beast::http::string_body>;
  using Step = void (Connection::*)(ErrorCode);

  // One type for all handlers, which keeps Asio's templates from being compiled for each.
  struct Then {
    std::shared_ptr<Connection> connection;
    Step step;

    void operator()(ErrorCode error, size_t bytes = 0) const;
  };

  static constexpr size_t kBufferBytes = size_t{64} * 1024;

  Then then(Step step) { return {shared_from_this(), step}; }
  void close_after(Clock::duration wait);
  void check_deadline(ErrorCode error);
  void read_body(ErrorCode error);
  void serve(ErrorCode error);
  void watch_for_leaving(ErrorCode error);
  void fail(ErrorCode error);
  void reject(int status, const std::string& reason);
  void send(std::string_view bytes);
  void sent(ErrorCode error);
  void drain(ErrorCode error);

  Shared& shared_;
  tcp::socket socket_;
  asio::steady_timer timer_;
  Clock::time_point idle_since_;
  boost::beast::flat_buffer buffer_{kBufferBytes};
  std::unique_ptr<Parser> parser_;
  Head head_;
  std::shared_ptr<Session> session_;  // While a request is being answered.
  Response response_;
  std::string writing_;
  std::string unsent_;
  bool answered_ = false;
};

}  // namespace bimq::mcp
