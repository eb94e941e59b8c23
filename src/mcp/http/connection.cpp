#include "mcp/http/connection.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>

#include "base/limits.hpp"

namespace bimq::mcp {
namespace {

namespace http = boost::beast::http;
using namespace std::chrono_literals;

constexpr uint32_t kHeadBytes = 16 * 1024;
constexpr auto kPatience = 75s;  // For a head, a body or a write. Load balancers expect to reuse a connection for 60.

}  // namespace

Connection::Connection(Shared& shared, tcp::socket socket)
    : shared_(shared), socket_(std::move(socket)), timer_(shared.io) {
  ErrorCode ignored;
  std::ignore = socket_.set_option(tcp::no_delay(true), ignored);
  std::ignore = socket_.non_blocking(true, ignored);
}

void Connection::notify(std::string json) {
  asio::post(shared_.io,
             [this, alive = shared_from_this(), json = std::move(json)] { send(response_.notification(json)); });
}

// Nothing is kept of a session, so any server takes any id: it only tells one client's request ids from another's.
void Connection::relay_cancellation(const Datum& id) {
  const std::string client = head_.session_id();
  if (client.empty()) return;
  for (const std::shared_ptr<Connection>& other : shared_.connections) {
    if (other->session_ && other->head_.session_id() == client) other->session_->cancel(id);
  }
}

void Connection::finish(Reply reply) {
  asio::post(shared_.io, [this, alive = shared_from_this(), reply = std::move(reply)] {
    session_.reset();
    if (!socket_.is_open()) return close();
    if (shared_.stopping) response_.make_last();
    answered_ = true;
    send(response_.reply(reply));
  });
}

void Connection::read_head() {
  answered_ = false;
  idle_since_ = Clock::now();
  response_ = {};
  parser_ = std::make_unique<Parser>();
  parser_->header_limit(kHeadBytes);
  parser_->body_limit(UINT64_MAX);  // Checked once the gate has had its say.
  close_after(kPatience);
  http::async_read_header(socket_, buffer_, *parser_, then(&Connection::read_body));
}

void Connection::close() {
  ErrorCode ignored;
  std::ignore = socket_.close(ignored);
  timer_.cancel();
  if (session_) return session_->hang_up();
  shared_.connections.remove(shared_from_this());
}

void Connection::Then::operator()(ErrorCode error, size_t /*bytes*/) const {
  if (error == asio::error::operation_aborted || !connection->socket_.is_open()) return;
  try {
    ((*connection).*step)(error);
  } catch (const std::exception&) {
    connection->session_.reset();
    connection->close();
  }
}

void Connection::close_after(Clock::duration wait) {
  timer_.expires_after(wait);
  timer_.async_wait(then(&Connection::check_deadline));
}

void Connection::check_deadline(ErrorCode /*error*/) {
  const bool computing = session_ && writing_.empty();
  if (!computing && timer_.expiry() <= Clock::now()) close();
}

void Connection::read_body(ErrorCode error) {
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

void Connection::serve(ErrorCode error) {
  if (error) return fail(error);
  session_ = std::make_shared<Session>(shared_.tools, shared_.workers, head_.mcp_headers());
  session_->receive(parser_->release().body(), shared_from_this());
  socket_.async_wait(tcp::socket::wait_read, then(&Connection::watch_for_leaving));
}

void Connection::watch_for_leaving(ErrorCode error) {
  if (!session_) return;
  char next = 0;
  if (!error) socket_.receive(asio::buffer(&next, 1), tcp::socket::message_peek, error);
  if (error == asio::error::would_block) {
    socket_.async_wait(tcp::socket::wait_read, then(&Connection::watch_for_leaving));
  } else if (error) {
    session_->hang_up();
  }
}

void Connection::fail(ErrorCode error) {
  const bool malformed = error.category() == make_error_code(http::error::bad_method).category();
  if (!malformed || error == http::error::end_of_stream || error == http::error::partial_message) return close();
  if (error == http::error::body_limit) return reject(413, size_limit_in_words());
  reject(error == http::error::header_limit ? 431 : 400, "not valid HTTP: " + error.message());
}

void Connection::reject(int status, const std::string& reason) {
  answered_ = true;
  send(response_.rejection(status, reason));
}

void Connection::send(std::string_view bytes) {
  if (!socket_.is_open()) return;
  unsent_ += bytes;
  if (!writing_.empty() || unsent_.empty()) return;
  writing_ = std::exchange(unsent_, {});
  close_after(kPatience);
  asio::async_write(socket_, asio::buffer(writing_), then(&Connection::sent));
}

void Connection::sent(ErrorCode error) {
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
void Connection::drain(ErrorCode error) {
  if (error) return close();
  buffer_.clear();
  socket_.async_read_some(buffer_.prepare(kBufferBytes), then(&Connection::drain));
}

}  // namespace bimq::mcp
