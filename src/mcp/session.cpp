#include "mcp/session.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "mcp/progress.hpp"
#include "query/call.hpp"

namespace bimq::mcp {
namespace {

Reply failed(const Datum& id, const Failure& failure) {
  return {.json = error_message(id, failure), .http_status = failure.http_status};
}

Reply rejected(Code code, std::string message) {
  return failed({}, {.code = code, .message = std::move(message), .http_status = 400});
}

Datum introduction(const Tools& tools) {
  return Datum::object()
      .set("capabilities", Datum::object().set("tools", Datum::object()))
      .set("instructions", tools.instructions());
}

// Nothing changes while a server runs, but it may come back with another policy.
Datum cacheable(Datum result) { return std::move(result).set("ttlMs", 60'000).set("cacheScope", "private"); }

}  // namespace

struct Session::Call {
  Call(Request asked, const std::shared_ptr<Outlet>& outlet)
      : request(std::move(asked)), activity(progress_listener(request.params["_meta"]["progressToken"], outlet)) {}

  [[nodiscard]] const Datum& script_session() const { return request.params["arguments"]["session"]; }

  Request request;
  Activity activity;
};

Session::Session(const Tools& tools, Workers& workers, std::optional<Headers> headers)
    : tools_(tools),
      workers_(workers),
      headers_(std::move(headers)),
      revision_(headers_ && headers_->revision ? *headers_->revision : kBatchingRevision),
      scripts_(headers_ ? ScriptLimits{.sessions = 0} : ScriptLimits(), {.toolbox = tools.toolbox()}) {}

void Session::receive(std::string_view text, const std::shared_ptr<Outlet>& outlet) {
  Datum message;
  try {
    message = parse_json(text);
  } catch (const std::exception& error) {
    return outlet->finish(rejected(Code::kUnparsable, error.what()));
  }
  if (Datum::List* batch = message.items()) return receive_batch(std::move(*batch), text.size(), outlet);
  dispatch(read_request(std::move(message), headers_ ? &*headers_ : nullptr), text.size(), outlet);
}

void Session::receive_batch(Datum::List messages, size_t bytes, const std::shared_ptr<Outlet>& outlet) {
  if (revision_ != kBatchingRevision) {
    return outlet->finish(rejected(Code::kInvalidRequest, fmt::format("only {} has batches", kBatchingRevision)));
  }
  if (messages.empty() || messages.size() > kBatchMessages) {
    return outlet->finish(rejected(Code::kInvalidRequest, fmt::format("a batch has 1 to {} messages", kBatchMessages)));
  }
  const std::shared_ptr<Outlet> gathered = gather_batch(outlet, messages.size());
  for (Datum& message : messages) {
    Request request = read_request(std::move(message), headers_ ? &*headers_ : nullptr);
    if (request.modern || request.method == "initialize") {
      request.failure = Failure{.code = Code::kInvalidRequest, .message = "this request cannot be part of a batch"};
    }
    dispatch(std::move(request), bytes / messages.size(), gathered);
  }
}

void Session::dispatch(Request request, size_t bytes, const std::shared_ptr<Outlet>& outlet) {
  if (request.failure) return outlet->finish(failed(request.id, *request.failure));
  if (request.id.is_null()) {
    if (request.method == "notifications/cancelled") {
      cancel(request.params["requestId"]);
      outlet->relay_cancellation(request.params["requestId"]);
    }
    return outlet->finish({});
  }
  if (request.method == "tools/call") return start_call(std::move(request), bytes, outlet);
  outlet->finish(answer_at_once(request));
}

Reply Session::answer_at_once(const Request& request) {
  Datum result;
  if (request.method == "tools/list") {
    if (!request.params["cursor"].text().empty()) {
      return failed(request.id, {.code = Code::kInvalidParams, .message = "unknown cursor: the list has one page"});
    }
    result = Datum::object().set("tools", tools_.list());
    if (request.modern) result = cacheable(std::move(result));
  } else if (request.method == "server/discover") {
    result = cacheable(introduction(tools_).set("supportedVersions", supported_revisions()));
  } else if (request.method == "initialize" && !request.modern) {
    const std::string_view wanted = request.params["protocolVersion"].text();
    revision_ = is_legacy_revision(wanted) ? wanted : kNewestLegacyRevision;
    result = introduction(tools_).set("protocolVersion", revision_).set("serverInfo", server_info());
  } else if (request.method == "ping" && !request.modern) {
    result = Datum::object();
  } else {
    return failed(request.id, {.code = Code::kUnknownMethod,
                               .message = "unknown method " + in_quotes(request.method),
                               .http_status = request.modern ? 404 : 200});
  }
  return {.json = result_message(request, std::move(result)), .begins_session = request.method == "initialize"};
}

void Session::start_call(Request request, size_t bytes, const std::shared_ptr<Outlet>& outlet) {
  const auto call = std::make_shared<Call>(std::move(request), outlet);
  const std::scoped_lock lock(mutex_);
  const auto place = calls_.insert(calls_.end(), call);
  bytes_ += bytes;
  workers_.run([this, alive = shared_from_this(), call, place, bytes, outlet] {
    const Activity::Scope scope(&call->activity);
    wait_for_turn(*call);
    Reply reply = answer_call(call->request);
    outlet->finish(call->activity.cancelled() ? Reply{.cancelled = true} : std::move(reply));
    const std::scoped_lock ending(mutex_);
    calls_.erase(place);
    bytes_ -= bytes;
    call_ended_.notify_all();
  });
}

// Scripts that share globals run in the order in which they were sent. Workers take calls in that order too, so the
// one waited for is always running.
void Session::wait_for_turn(const Call& call) {
  if (call.script_session().is_null()) return;
  std::unique_lock lock(mutex_);
  call_ended_.wait(
      lock, [&] { return std::ranges::find(calls_, call.script_session(), &Call::script_session)->get() == &call; });
}

Reply Session::answer_call(const Request& request) {
  try {
    const std::string_view name = request.params["name"].text();
    std::optional<Datum> result =
        tools_.call(name, request.params["arguments"], std::bind_front(&Session::run_primitive, this));
    if (result) return {.json = result_message(request, std::move(*result))};
    return failed(request.id, {.code = Code::kInvalidParams, .message = tools_.describe_unknown(name)});
  } catch (const std::exception& error) {
    return failed(request.id, {.code = Code::kInternal, .message = error.what()});
  }
}

// Each of the client's calls comes through here, several at once, and again if its file changed meanwhile.
Datum Session::run_primitive(const View& view, const Primitive& primitive, const Arguments& arguments) {
  return bimq::call(view, primitive, arguments, Audience::kAgent, &scripts_);
}

void Session::cancel(const Datum& id) {
  const std::scoped_lock lock(mutex_);
  for (const std::shared_ptr<Call>& call : calls_) {
    // Over HTTP the modern revision has no sessions, and cancels only by going away.
    if (call->request.id == id && !(headers_ && call->request.modern)) call->activity.cancel();
  }
}

void Session::hang_up() {
  const std::scoped_lock lock(mutex_);
  for (const std::shared_ptr<Call>& call : calls_) {
    if (call->request.modern || !headers_) call->activity.cancel();
  }
}

void Session::wait_until_within(size_t calls, size_t bytes) {
  std::unique_lock lock(mutex_);
  call_ended_.wait(lock, [&] { return calls_.size() <= calls && bytes_ <= bytes; });
}

}  // namespace bimq::mcp
