#include "mcp/http/server.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/signal_set.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "mcp/http/connection.hpp"

namespace bimq::mcp {
namespace {

constexpr size_t kConnections = 512;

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
        pause_.expires_after(std::chrono::milliseconds(50));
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
    if (oldest->idle_since() != Connection::Clock::time_point::max()) oldest->close();
    return shared_.connections.size() < kConnections;
  }

  void stop() {
    shared_.stopping = true;
    signals_.clear();  // A second signal ends the process at once.
    acceptor_.close();
    for (const std::shared_ptr<Connection>& connection : std::list(shared_.connections)) {
      if (connection->idle_since() != Connection::Clock::time_point::max()) connection->close();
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
