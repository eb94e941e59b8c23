#include "llm/service.hpp"

#include "base/ascii.hpp"
#include "base/json.hpp"
#include "llm/chat.hpp"
#include "llm/endpoint.hpp"
#include "llm/wire.hpp"
#include "net/redact.hpp"
#include "net/retry.hpp"

namespace bimq::llm {
namespace {

std::string advice_for(const net::Response& response) {
  if (response.status >= 300 && response.status < 400)
    return " (a redirect, which is not followed so that the key stays with this host; check the base URL)";
  if (response.status == 401) return " (check the key)";
  if (response.status == 404) return " (check the LLM's name and the base URL)";
  if (const auto wait = net::requested_wait(response); wait && *wait >= std::chrono::seconds(1))
    return fmt::format(" (try again in {} s)", std::chrono::ceil<std::chrono::seconds>(*wait).count());
  return {};
}

}  // namespace

Service::Service(Settings settings) : settings_(std::move(settings)), url_(chat_url(settings_)) {}

Datum Service::post(std::string_view body, net::Clock::time_point deadline) {
  Datum reply;
  std::optional<Complaint> complaint;
  const auto wanted = [&](const net::Response& response) {
    reply = json_or_null(response.body);
    complaint = complaint_in(response, reply);
    return complaint && complaint->kind == Complaint::Kind::kTransient;
  };
  net::Response response;
  try {
    response = net::send_with_retries(client_,
                                      {.url = url_,
                                       .headers = headers_of(settings_),
                                       .body = body,
                                       .timeout = settings_.timeout,
                                       .deadline = deadline},
                                      {.most = settings_.retries, .wanted = wanted, .on_wait = settings_.on_retry});
  } catch (const net::Failure& failure) {
    using Cause = net::Failure::Cause;
    if (failure.cause() == Cause::kDeadline) throw OutOfTime(failure.what());
    const bool absent = failure.cause() == Cause::kUnreachable && url_.is_loopback();
    throw Error(ErrorKind::kSystem, fmt::format("{}{}", failure.what(), absent ? "; is the LLM's server running?" : ""),
                settings_.spelling);
  }
  if (complaint) fail(response, *complaint);
  if (reply.members() == nullptr) {
    throw Error(ErrorKind::kSystem, "the reply is not a JSON object (check the base URL): " + shown(response.body),
                settings_.spelling);
  }
  return reply;
}

void Service::fail(const net::Response& response, const Complaint& complaint) const {
  const std::string words = complaint.message.empty() ? "" : ": " + shown(complaint.message);
  if (complaint.kind == Complaint::Kind::kOverflow)
    throw Overflow(fmt::format("the conversation does not fit the context of {}{}", settings_.spelling, words));
  const std::string status = response.ok() ? "with an error" : std::to_string(response.status);
  throw Error(ErrorKind::kSystem,
              fmt::format("{} answered {}{}{}", settings_.spelling, status, advice_for(response), words));
}

std::string Service::shown(std::string text) const {
  std::vector<std::string> secrets = url_.secrets();
  secrets.push_back(settings_.key);
  return net::redact(std::move(text), secrets, "Basic ");  // A URL's user and password, as their header has them.
}

std::optional<uint64_t> Service::loaded_context() {
  if (!lists_models_) return std::nullopt;
  Datum listed;
  try {
    const net::Request request{
        .url = loaded_models_url(settings_), .headers = headers_of(settings_), .timeout = std::chrono::seconds(5)};
    listed = json_or_null(client_.send(request).body);
  } catch (const net::Failure&) {
    listed = {};
  }
  lists_models_ = listed["models"].items() != nullptr;
  for (const Datum& model : items_of(listed["models"])) {
    const std::string_view name = model["name"].text();
    const bool ours =
        equals_ignoring_case(name, settings_.model) || equals_ignoring_case(name, settings_.model + ":latest");
    if (ours && count_of(model["context_length"]) > 0) return count_of(model["context_length"]);
  }
  return std::nullopt;
}

}  // namespace bimq::llm
