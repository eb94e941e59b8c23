#include "canned_server.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace bimq::test {
namespace {

bool wait_for_input(int socket, const std::stop_token& stop) {
  pollfd wanted{.fd = socket, .events = POLLIN};
  while (!stop.stop_requested()) {
    if (poll(&wanted, 1, 5) > 0) return true;
  }
  return false;
}

bool is_whole(const std::string& request) {
  const size_t head = request.find("\r\n\r\n");
  const size_t length = request.find("Content-Length:");
  if (head == std::string::npos) return false;
  return length > head || request.size() >= head + 4 + std::stoul(request.substr(length + 15, 20));
}

// Empty if the client hung up.
std::string read_request(int socket, const std::stop_token& stop) {
  std::string request;
  std::array<char, 65536> buffer{};
  while (!is_whole(request)) {
    const ssize_t got = wait_for_input(socket, stop) ? read(socket, buffer.data(), buffer.size()) : 0;
    if (got <= 0) return {};
    request.append(buffer.data(), static_cast<size_t>(got));
  }
  return request;
}

}  // namespace

CannedServer::CannedServer(std::vector<std::string> responses) : listener_(socket(AF_INET, SOCK_STREAM, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* general = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_, general, size) != 0 || listen(listener_, 4) != 0 || getsockname(listener_, general, &size) != 0)
    throw std::runtime_error("cannot listen on loopback");
  url_ = {.scheme = "http", .host = "127.0.0.1", .port = std::to_string(ntohs(address.sin_port)), .path = "/"};
  thread_ = std::jthread([this, all = std::move(responses)](const std::stop_token& stop) { serve(stop, all); });
}

CannedServer::~CannedServer() {
  thread_.request_stop();
  thread_.join();
  close(listener_);
}

void CannedServer::serve(const std::stop_token& stop, const std::vector<std::string>& responses) {
  size_t next = 0;
  while (wait_for_input(listener_, stop)) {
    const int client = accept(listener_, nullptr, nullptr);
    for (bool first = true;; first = false) {
      const std::string request = read_request(client, stop);
      if (request.empty()) break;
      {
        const std::scoped_lock lock(mutex_);
        requests_.push_back(request);
        connections_ += first ? 1 : 0;
      }
      if (next == responses.size()) continue;
      const std::string& text = responses[next++];
      send(client, text.data(), text.size(), MSG_NOSIGNAL);
      if (text.find("Connection: close") != std::string::npos) break;
    }
    close(client);
  }
}

std::vector<std::string> CannedServer::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

int CannedServer::connections() const {
  const std::scoped_lock lock(mutex_);
  return connections_;
}

std::string response(int status, const std::string& body, const std::string& headers) {
  return fmt::format("HTTP/1.1 {} Canned\r\nContent-Length: {}\r\n{}\r\n{}", status, body.size(), headers, body);
}

}  // namespace bimq::test
