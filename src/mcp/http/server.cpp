#include "mcp/http/server.hpp"

// Asio and Beast are slow to compile, so all that does network I/O is in this one file.
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "mcp/http/response.hpp"
#include "mcp/session.hpp"

// One thread does all reading and writing, and never waits for a client; calls run on the workers.
namespace bimq::mcp {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using Clock = std::chrono::steady_clock;
using ErrorCode = boost::system::error_code;
using Parser = http::request_parser<http::string_body>;
using namespace std::chrono_literals;

constexpr size_t kConnections = 512;
constexpr uint32_t kHeadBytes = 16 * 1024;
constexpr size_t kBufferBytes = size_t{64} * 1024;
constexpr auto kPatience = 75s;  // For a head, a body or a write. Load balancers expect to reuse a connection for 60.

class Connection;

struct Shared {
  const Tools& tools;
  const Gate& gate;
  asio::io_context io{1};
  std::list<std::shared_ptr<Connection>> connections;
  bool stopping = false;
  Workers workers;  // Last, so that the calls end before what they use does.
};

class Connection final : public Outlet, public std::enable_shared_from_this<Connection> {
 public:
  Connection(Shared& shared, tcp::socket socket) : shared_(shared), socket_(std::move(socket)), timer_(shared.io) {
    ErrorCode ignored;
    std::ignore = socket_.set_option(tcp::no_delay(true), ignored);
    std::ignore = socket_.non_blocking(true, ignored);
  }

  void notify(std::string json) override {
    asio::post(shared_.io,
               [this, alive = shared_from_this(), json = std::move(json)] { send(response_.notification(json)); });
  }

  void finish(Reply reply) override {
    asio::post(shared_.io, [this, alive = shared_from_this(), reply = std::move(reply)] {
      session_.reset();
      if (!socket_.is_open()) return close();
      if (shared_.stopping) response_.make_last();
      answered_ = true;
      send(response_.reply(reply));
    });
  }

  void read_head() {
    answered_ = false;
    idle_since_ = Clock::now();
    response_ = {};
    parser_ = std::make_unique<Parser>();
    parser_->header_limit(kHeadBytes);
    parser_->body_limit(UINT64_MAX);  // Checked once the gate has had its say.
    close_after(kPatience);
    http::async_read_header(socket_, buffer_, *parser_, then(&Connection::read_body));
  }

  // Its place stays taken until its call has ended, so that going away is no means to pile up calls.
  void close() {
    ErrorCode ignored;
    std::ignore = socket_.close(ignored);
    timer_.cancel();
    if (session_) return session_->hang_up();
    shared_.connections.remove(shared_from_this());
  }

  // The end of time if it is in use.
  [[nodiscard]] Clock::time_point idle_since() const { return idle_since_; }

 private:
  using Step = void (Connection::*)(ErrorCode);

  // One type for all handlers, which keeps Asio's templates from being compiled for each.
  struct Then {
    std::shared_ptr<Connection> connection;
    Step step;

    void operator()(ErrorCode error, size_t /*bytes*/ = 0) const {
      if (error == asio::error::operation_aborted || !connection->socket_.is_open()) return;
      try {
        ((*connection).*step)(error);
      } catch (const std::exception&) {
        connection->session_.reset();
        connection->close();
      }
    }
  };

  Then then(Step step) { return {shared_from_this(), step}; }

  void close_after(Clock::duration wait) {
    timer_.expires_after(wait);
    timer_.async_wait(then(&Connection::check_deadline));
  }

  void check_deadline(ErrorCode /*error*/) {
    const bool computing = session_ && writing_.empty();
    if (!computing && timer_.expiry() <= Clock::now()) close();
  }

  void read_body(ErrorCode error) {
    if (error) return fail(error);
    const auto& request = parser_->get();
    head_ = {.method = request.method_string(), .target = request.target(), .has_chunks = request.version() >= 11};
    for (const auto& field : request) head_.headers.emplace_back(field.name_string(), field.value());
    Gate::Verdict verdict = shared_.gate.judge(head_);
    response_ = Response(head_, std::move(verdict.headers), request.keep_alive());
    if (verdict.status != 0) return reject(verdict.status, verdict.reason);
    if (parser_->content_length().value_or(0) > limits::kRequestBytes) return fail(http::error::body_limit);
    parser_->body_limit(limits::kRequestBytes);
    idle_since_ = Clock::time_point::max();
    if (head_.awaits_continue()) send("HTTP/1.1 100 Continue\r\n\r\n");
    close_after(kPatience);
    http::async_read(socket_, buffer_, *parser_, then(&Connection::serve));
  }

  void serve(ErrorCode error) {
    if (error) return fail(error);
    session_ = std::make_shared<Session>(shared_.tools, shared_.workers, head_.mcp_headers());
    session_->receive(parser_->release().body(), shared_from_this());
    socket_.async_wait(tcp::socket::wait_read, then(&Connection::watch_for_leaving));
  }

  void watch_for_leaving(ErrorCode error) {
    if (!session_) return;
    char next = 0;
    if (!error) socket_.receive(asio::buffer(&next, 1), tcp::socket::message_peek, error);
    if (error == asio::error::would_block) {
      socket_.async_wait(tcp::socket::wait_read, then(&Connection::watch_for_leaving));
    } else if (error) {
      session_->hang_up();
    }
  }

  void fail(ErrorCode error) {
    const bool malformed = error.category() == make_error_code(http::error::bad_method).category();
    if (!malformed || error == http::error::end_of_stream || error == http::error::partial_message) return close();
    if (error == http::error::body_limit) return reject(413, size_limit_in_words());
    reject(error == http::error::header_limit ? 431 : 400, "not valid HTTP: " + error.message());
  }

  void reject(int status, const std::string& reason) {
    answered_ = true;
    send(response_.rejection(status, reason));
  }

  void send(std::string_view bytes) {
    if (!socket_.is_open()) return;
    unsent_ += bytes;
    if (!writing_.empty() || unsent_.empty()) return;
    writing_ = std::exchange(unsent_, {});
    close_after(kPatience);
    asio::async_write(socket_, asio::buffer(writing_), then(&Connection::sent));
  }

  void sent(ErrorCode error) {
    if (error) return close();
    writing_.clear();
    if (!unsent_.empty()) return send({});
    if (!answered_) return;
    std::ignore = socket_.cancel(error);  // The watch.
    if (response_.keeps_alive() && !shared_.stopping) return read_head();
    std::ignore = socket_.shutdown(tcp::socket::shutdown_send, error);
    idle_since_ = {};
    close_after(2s);
    drain(error);
  }

  // Closing with input unread would reset the connection, and the client might never see the response.
  void drain(ErrorCode error) {
    if (error) return close();
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(kBufferBytes), then(&Connection::drain));
  }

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

class Listener {
 public:
  explicit Listener(Shared& shared) : shared_(shared) {
    ErrorCode error;
    const tcp::endpoint endpoint(asio::ip::make_address(shared.gate.host(), error), shared.gate.port());
    if (error) throw usage_error("--http needs an IP address or localhost, not {}", in_quotes(shared.gate.host()));
    try {
      acceptor_ = tcp::acceptor(shared.io, endpoint);
    } catch (const boost::system::system_error& failure) {
      throw Error(ErrorKind::kSystem, "cannot listen: " + failure.code().message(), url_of(endpoint));
    }
  }

  void run() {
    signals_.async_wait([this](ErrorCode /*error*/, int /*signal*/) { stop(); });
    accept();
    // Once stopping, a call may be running while nothing is pending here.
    const auto awaiting_calls = asio::make_work_guard(shared_.io);
    while (!shared_.stopping || !shared_.connections.empty()) shared_.io.run_one();
  }

  [[nodiscard]] std::string url() const { return url_of(acceptor_.local_endpoint()); }

 private:
  static std::string url_of(const tcp::endpoint& endpoint) {
    const std::string host = endpoint.address().to_string();
    return fmt::format("http://{}:{}{}", endpoint.address().is_v6() ? "[" + host + "]" : host, endpoint.port(),
                       Gate::kPath);
  }

  void accept() {
    if (shared_.stopping) return;
    acceptor_.async_accept([this](ErrorCode error, tcp::socket socket) {
      if (shared_.stopping) return;
      if (error) {  // Out of descriptors, most likely.
        pause_.expires_after(50ms);
        return pause_.async_wait([this](ErrorCode /*error*/) { accept(); });
      }
      if (make_room()) {
        shared_.connections.emplace_back(std::make_shared<Connection>(shared_, std::move(socket)))->read_head();
      }
      accept();
    });
  }

  // Silent connections must not keep others out.
  bool make_room() {
    if (shared_.connections.size() < kConnections) return true;
    const std::shared_ptr<Connection> oldest = std::ranges::min(shared_.connections, {}, &Connection::idle_since);
    if (oldest->idle_since() != Clock::time_point::max()) oldest->close();
    return shared_.connections.size() < kConnections;
  }

  void stop() {
    shared_.stopping = true;
    signals_.clear();  // A second signal ends the process at once.
    acceptor_.close();
    for (const std::shared_ptr<Connection>& connection : std::list(shared_.connections)) {
      if (connection->idle_since() != Clock::time_point::max()) connection->close();
    }
  }

  Shared& shared_;
  tcp::acceptor acceptor_{shared_.io};
  asio::signal_set signals_{shared_.io, SIGINT, SIGTERM};
  asio::steady_timer pause_{shared_.io};
};

}  // namespace

void serve_http(const Tools& tools, const Gate& gate, const std::function<void(const std::string& url)>& listening) {
  Shared shared{.tools = tools, .gate = gate};
  Listener listener(shared);
  listening(listener.url());
  listener.run();
}

}  // namespace bimq::mcp
