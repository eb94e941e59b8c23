#include "pull/server.hpp"

#include "base/json.hpp"
#include "net/redact.hpp"

namespace bimq::pull {
namespace {

constexpr int kRetries = 4;
constexpr std::chrono::minutes kLongestSilence(2);  // The server sorts a version's objects before it sends any.

const Datum* first_error(const Datum& reply) {
  const Datum::List* errors = reply["errors"].items();
  return errors != nullptr && !errors->empty() ? &errors->front() : nullptr;
}

}  // namespace

Server::Server(net::Url url, std::string token, Listener on_wait)
    : url_(std::move(url)), token_(std::move(token)), retries_{.most = kRetries, .on_wait = std::move(on_wait)} {}

Datum Server::query(std::string_view query, const Datum& variables) {
  const std::string body = to_json(Datum::object().set("query", query).set("variables", variables));
  const Datum reply = json_or_null(send("/graphql", body, {}).body);
  if (const Datum* error = first_error(reply)) {
    const std::string_view code = (*error)["extensions"]["code"].text();
    const bool denied = code.find("FORBIDDEN") != std::string_view::npos || code.starts_with("UNAUTH");
    throw Error(
        code.find("NOT_FOUND") != std::string_view::npos ? ErrorKind::kInput : ErrorKind::kSystem,
        fmt::format("{} says {}{}", address(), quoted((*error)["message"].text()), denied ? token_advice() : ""));
  }
  if (reply["data"].members() == nullptr)
    throw Error(ErrorKind::kSystem, fmt::format("{} does not answer as a Speckle server does", address()));
  return reply["data"];
}

void Server::stream(const std::string& path, const std::optional<std::string>& body, const Listener& sink) {
  send(path, body, sink);
}

void Server::wait(std::string_view reason, int earlier_retries) const {
  const std::chrono::milliseconds time = net::backoff(earlier_retries, 0);
  if (retries_.on_wait)
    retries_.on_wait(fmt::format("{}; retry in {:.1f} s", reason, std::chrono::duration<double>(time).count()));
  net::sleep_until(net::Clock::now() + time);
}

std::string Server::quoted(std::string_view words) const {
  return fmt::format("\"{}\"", net::redact(std::string(words), {&token_, 1}));
}

net::Response Server::send(const std::string& path, const std::optional<std::string>& body, const Listener& sink) {
  net::Request request{.url = url_,
                       .headers = {{"Accept", sink ? "text/plain" : "application/json"}},
                       .body = body,
                       .sink = sink,
                       .stall_timeout = kLongestSilence,
                       .accept_gzip = true};
  request.url.path = path;
  if (body) request.headers.emplace_back("Content-Type", "application/json");
  if (!token_.empty()) request.headers.emplace_back("Authorization", "Bearer " + token_);
  net::Response response = net::send_with_retries(client_, std::move(request), retries_);
  if (!response.ok()) fail(response);
  return response;
}

void Server::fail(const net::Response& response) const {
  std::string message = fmt::format("{} answered {}", address(), response.status);
  const Datum reply = json_or_null(response.body);
  const Datum* error = first_error(reply);
  const Datum& said = error != nullptr ? *error : reply["error"];
  if (const std::string_view words = said.string() != nullptr ? said.text() : said["message"].text(); !words.empty())
    message += " " + quoted(words);
  if (response.status == 401 || response.status == 403) message += token_advice();
  if (response.status == 404) message += "; it has no such project or object, or is no Speckle server";
  if (response.status == 429) message += "; it limits how often it is asked, so try again later";
  if (response.status / 100 == 3) {
    const std::optional<net::Url> other = net::Url::parse(response.header("location"));
    message += fmt::format(", a redirect{}, which is not followed; give the address at which a browser ends up",
                           other ? " to " + quoted(other->scheme + "://" + other->address()) : "");
  }
  throw Error(ErrorKind::kSystem, message);
}

std::string_view Server::token_advice() const {
  return token_.empty() ? "; for a private project, set SPECKLE_TOKEN to a token with the scope streams:read"
                        : "; check that SPECKLE_TOKEN is from this server, has the scope streams:read, and that its "
                          "owner may see the project";
}

}  // namespace bimq::pull
