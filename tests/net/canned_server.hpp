#pragma once

#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "net/url.hpp"

namespace bimq::test {

// Listens on loopback, and answers each request with the next of its responses, byte for byte. After one that holds
// "Connection: close" it hangs up. Once they are used up it stays silent.
class CannedServer {
 public:
  explicit CannedServer(std::vector<std::string> responses);
  CannedServer(const CannedServer&) = delete;
  CannedServer& operator=(const CannedServer&) = delete;
  ~CannedServer();

  [[nodiscard]] const net::Url& url() const { return url_; }
  [[nodiscard]] std::vector<std::string> requests() const;
  [[nodiscard]] int connections() const;

 private:
  void serve(const std::stop_token& stop, const std::vector<std::string>& responses);

  int listener_;
  net::Url url_;
  mutable std::mutex mutex_;
  std::vector<std::string> requests_;
  int connections_ = 0;
  std::jthread thread_;
};

// Each of `headers` ends in a line break.
std::string response(int status, const std::string& body = "", const std::string& headers = "");

}  // namespace bimq::test
