#include "net/client.hpp"

#include <algorithm>
#include <exception>
#include <system_error>

#include "base/activity.hpp"
#include "base/ascii.hpp"
#include "base/numbers.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "net/curl.hpp"

namespace bimq::net {
namespace {

using Cause = Failure::Cause;

constexpr int kPollMilliseconds = 20;  // How late a cancellation or a deadline may be noticed.
constexpr size_t kMostHeaders = 1000;

std::string in_seconds(std::chrono::milliseconds time) { return format_real(static_cast<double>(time.count()) / 1000); }

// One request and its response.
class Exchange {
 public:
  Exchange(CURLM* connections, const Request& request) : connections_(connections), request_(request) {
    if (connections == nullptr || !handle_) throw std::bad_alloc();
    set(CURLOPT_URL, request.url.text().c_str());
    set(CURLOPT_NOSIGNAL, 1L);  // For threads. SIGPIPE does not come either: TLS writes go through libcurl's send().
    set(CURLOPT_TCP_KEEPALIVE, 1L);  // An LLM can be silent for longer than a router remembers a connection.
    set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    set(CURLOPT_USERAGENT, fmt::format("bimq/{}", version()).c_str());
    set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(request.connect_timeout.count()));
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout.count()));
    set(CURLOPT_HEADERFUNCTION, &receive<&Exchange::take_header>);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEFUNCTION, &receive<&Exchange::take_body>);
    set(CURLOPT_WRITEDATA, this);
    if (request.accept_gzip) set(CURLOPT_ACCEPT_ENCODING, "gzip");
    if (request.body) {
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body->size()));
      set(CURLOPT_POSTFIELDS, request.body->empty() ? "" : request.body->data());
    }
    set_headers();
    set_route();
    if (BIMQ_CURL(multi_add_handle)(connections_, handle_.get()) != CURLM_OK) fail(Cause::kOther, "cannot talk to {}");
  }
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange() { remove_(connections_, handle_.get()); }

  Response run() {
    for (int running = 1; running > 0;) {
      Activity::checkpoint();
      if (Clock::now() >= request_.deadline) fail(Cause::kDeadline, "the time ran out while waiting for {}");
      if (BIMQ_CURL(multi_perform)(connections_, &running) != CURLM_OK) fail(Cause::kOther, "cannot talk to {}");
      if (running > 0 && request_.stall_timeout.count() > 0 && Clock::now() - last_heard_ > request_.stall_timeout)
        fail(Cause::kTimeout, "{} was silent for {} s", in_seconds(request_.stall_timeout));
      if (running > 0) BIMQ_CURL(multi_poll)(connections_, nullptr, 0, kPollMilliseconds, nullptr);
    }
    if (thrown_) std::rethrow_exception(thrown_);
    int left = 0;
    const CURLcode code = BIMQ_CURL(multi_info_read)(connections_, &left)->data.result;
    if (code != CURLE_OK) explain(code);
    return std::move(response_);
  }

 private:
  template <typename Value>
  void set(CURLoption option, Value value) {
    if (const CURLcode code = BIMQ_CURL(easy_setopt)(handle_.get(), option, value); code != CURLE_OK) explain(code);
  }

  [[nodiscard]] long info(CURLINFO which) const {
    long value = 0;
    BIMQ_CURL(easy_getinfo)(handle_.get(), which, &value);
    return value;
  }

  void set_headers() {
    headers_.reset(BIMQ_CURL(slist_append)(nullptr, "Expect:"));  // Else a long body waits for the server's consent.
    for (const auto& [name, value] : request_.headers) {
      const std::string line = fmt::format("{}: {}", name, value);
      if (std::ranges::any_of(line, [](char c) { return c != ' ' && is_space(c); }))
        throw usage_error("the header {} has a control character", in_quotes(printable(name)));
      if (!headers_ || BIMQ_CURL(slist_append)(headers_.get(), line.c_str()) == nullptr) throw std::bad_alloc();
    }
    set(CURLOPT_HTTPHEADER, headers_.get());
  }

  // libcurl reads the proxy variables itself, but for HTTP_PROXY in capitals; and it reads none for certificates.
  void set_route() {
    if (request_.url.is_loopback()) {
      set(CURLOPT_PROXY, "");
    } else if (request_.url.scheme == "http" && !environment_variable("http_proxy")) {
      if (const auto proxy = environment_variable("HTTP_PROXY")) set(CURLOPT_PROXY, proxy->c_str());
    }
    if (const auto file = environment_variable("SSL_CERT_FILE"); file && !file->empty())
      set(CURLOPT_CAINFO, file->c_str());
  }

  // No exception may pass through libcurl.
  template <void (Exchange::*kTake)(std::string_view)>
  static size_t receive(char* bytes, size_t /*one*/, size_t size, void* self) noexcept {
    auto* exchange = static_cast<Exchange*>(self);
    try {
      (exchange->*kTake)({bytes, size});
      exchange->last_heard_ = Clock::now();
      return size;
    } catch (...) {
      exchange->thrown_ = std::current_exception();
      return size + 1;
    }
  }

  void take_header(std::string_view line) {
    if (line.starts_with("HTTP/")) {
      response_ = {.status = static_cast<int>(info(CURLINFO_RESPONSE_CODE))};
    } else if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
      if (response_.headers.size() == kMostHeaders) fail(Cause::kOther, "{} sent too many headers");
      response_.headers.emplace_back(line.substr(0, colon), trim(line.substr(colon + 1)));
    }
  }

  void take_body(std::string_view piece) {
    if (request_.sink && response_.ok()) return request_.sink(piece);
    if (response_.body.size() + piece.size() > request_.most_bytes)
      fail(Cause::kOther, "{} sent more than {} bytes", request_.most_bytes);
    response_.body += piece;
  }

  template <typename... Args>
  [[noreturn]] void fail(Cause cause, fmt::format_string<std::string, Args...> message, Args&&... args) const {
    throw Failure(cause, fmt::format(message, request_.url.address(), std::forward<Args>(args)...));
  }

  // libcurl's own detailed messages can quote a proxy's password, so they are not used.
  [[noreturn]] void explain(CURLcode code) const {
    if (const long status = info(CURLINFO_HTTP_CONNECTCODE); status >= 300)
      fail(Cause::kUnreachable, "the proxy refused to connect to {}, with status {}", status);
    switch (code) {
      case CURLE_COULDNT_RESOLVE_HOST: fail(Cause::kUnreachable, "cannot connect to {}: unknown host");
      case CURLE_COULDNT_RESOLVE_PROXY: fail(Cause::kUnreachable, "cannot connect to {}: unknown or malformed proxy");
      case CURLE_COULDNT_CONNECT:
        fail(Cause::kUnreachable, "cannot connect to {}{}: {}", request_.url.is_loopback() ? "" : " or its proxy",
             std::generic_category().message(static_cast<int>(info(CURLINFO_OS_ERRNO))));
      case CURLE_OPERATION_TIMEDOUT:
        if (info(CURLINFO_REQUEST_SIZE) == 0) fail(Cause::kUnreachable, "cannot connect to {}: timed out");
        fail(Cause::kTimeout, "{} timed out after {} s", in_seconds(request_.timeout));
      case CURLE_PEER_FAILED_VERIFICATION:
        fail(Cause::kOther, "the certificate of {} is not valid or not trusted; SSL_CERT_FILE can name one to trust");
      case CURLE_PARTIAL_FILE:
      case CURLE_GOT_NOTHING:
      case CURLE_SEND_ERROR:
      case CURLE_RECV_ERROR:
      case CURLE_HTTP2:
      case CURLE_HTTP2_STREAM: fail(Cause::kCut, "the connection to {} was cut");
      default: fail(Cause::kOther, "cannot talk to {}: {}", BIMQ_CURL(easy_strerror)(code));
    }
  }

  CURLM* connections_;
  const Request& request_;
  Response response_;
  std::exception_ptr thrown_;
  Clock::time_point last_heard_ = Clock::now();
  decltype(curl_multi_remove_handle)* remove_ = BIMQ_CURL(multi_remove_handle);
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, BIMQ_CURL(slist_free_all)};
  std::unique_ptr<CURL, void (*)(CURL*)> handle_{BIMQ_CURL(easy_init)(), BIMQ_CURL(easy_cleanup)};
};

}  // namespace

std::string_view Response::header(std::string_view name) const {
  for (const auto& [key, value] : headers) {
    if (equals_ignoring_case(key, name)) return value;
  }
  return {};
}

Response Client::send(const Request& request) {
  if (!connections_) connections_.reset(BIMQ_CURL(multi_init)(), BIMQ_CURL(multi_cleanup));
  return Exchange(connections_.get(), request).run();
}

}  // namespace bimq::net
