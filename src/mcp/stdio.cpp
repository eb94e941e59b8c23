#include "mcp/stdio.hpp"

#include <atomic>

#include "base/limits.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "mcp/session.hpp"

namespace bimq::mcp {
namespace {

// Past these, reading pauses.
constexpr size_t kWaitingCalls = 1024;
constexpr size_t kWaitingBytes = 4 * limits::kRequestBytes;

class StandardOutput final : public Outlet {
 public:
  void notify(std::string json) override {
    json += '\n';
    const std::scoped_lock lock(mutex_);
    if (!write_output(json)) closed_ = true;
  }

  void finish(Reply reply) override {
    if (!reply.json.empty()) notify(std::move(reply.json));
  }

  [[nodiscard]] bool closed() const { return closed_; }

 private:
  std::mutex mutex_;
  std::atomic<bool> closed_ = false;
};

class Lines {
 public:
  // False at the end of the input. Of a line past the limit, only enough is kept to show that it is.
  bool next(std::string& line) {
    line.clear();
    for (;;) {
      if (unread_.empty()) unread_ = {buffer_.data(), read_input(buffer_)};
      if (unread_.empty()) return !line.empty();
      const size_t end = unread_.find('\n');
      if (line.size() <= limits::kRequestBytes) line += unread_.substr(0, end);
      unread_.remove_prefix(end == std::string_view::npos ? unread_.size() : end + 1);
      if (end != std::string_view::npos) return true;
    }
  }

 private:
  std::vector<char> buffer_ = std::vector<char>(size_t{64} * 1024);
  std::string_view unread_;
};

}  // namespace

void serve_stdio(const Tools& tools) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";  // Windows PowerShell starts a pipe with one.
  Workers workers;
  const auto session = std::make_shared<Session>(tools, workers);
  const auto output = std::make_shared<StandardOutput>();
  Lines lines;
  for (std::string line; !output->closed() && lines.next(line);) {
    if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
    if (line.size() > limits::kRequestBytes) {
      output->notify(error_message({}, {.code = Code::kInvalidRequest, .message = size_limit_in_words()}));
    } else if (!trim(line).empty()) {
      session->receive(line, output);
      session->wait_until_within(kWaitingCalls, kWaitingBytes);
    }
  }
  if (output->closed()) session->hang_up();
}

}  // namespace bimq::mcp
