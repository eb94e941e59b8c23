#include "net/retry.hpp"

#include <algorithm>
#include <random>
#include <thread>

#include "base/activity.hpp"
#include "base/numbers.hpp"
#include "net/curl.hpp"

namespace bimq::net {
namespace {

using std::chrono::milliseconds;
using Cause = Failure::Cause;

// A server that asks for more has a quota that waiting will not outlast.
constexpr milliseconds kLongestWait = std::chrono::minutes(2);

milliseconds from_seconds(double seconds) { return milliseconds(std::llround(std::clamp(seconds, 0.0, 1e9) * 1000)); }

double random_chance() {
  std::random_device source;
  return std::uniform_real_distribution<double>()(source);
}

}  // namespace

bool is_transient(int status) { return status == 408 || status == 409 || status == 429 || status >= 500; }

bool is_transient(const Response& response) {
  if (response.ok()) return false;
  const std::string_view advice = response.header("x-should-retry");
  return advice == "true" || (advice != "false" && is_transient(response.status));
}

std::optional<milliseconds> requested_wait(const Response& response) {
  if (const auto count = parse_real(response.header("retry-after-ms")); count && *count >= 0)
    return from_seconds(*count / 1000);
  const std::string after(response.header("retry-after"));
  if (const auto seconds = parse_real(after))
    return *seconds >= 0 ? std::optional(from_seconds(*seconds)) : std::nullopt;
  const time_t date = BIMQ_CURL(getdate)(after.c_str(), nullptr);
  if (date < 0) return std::nullopt;
  return from_seconds(std::difftime(date, std::time(nullptr)));
}

milliseconds backoff(int earlier_retries, double chance) {
  return from_seconds(0.5 * (1 << std::min(earlier_retries, 5)) * (1 - chance / 4));
}

void sleep_until(Clock::time_point end) {
  while (Clock::now() < end) {
    Activity::checkpoint();
    std::this_thread::sleep_until(std::min(end, Clock::now() + milliseconds(20)));
  }
}

Response send_with_retries(Client& client, Request request, const Retries& retries) {
  bool delivered = false;
  if (request.sink) {
    request.sink = [&delivered, sink = request.sink](std::string_view piece) {
      delivered = true;
      sink(piece);
    };
  }
  for (int done = 0;; ++done) {
    std::string reason;
    std::optional<milliseconds> asked;
    try {
      Response response = client.send(request);
      const bool wanted = retries.wanted ? retries.wanted(response) : is_transient(response);
      if (!wanted || done >= retries.most || delivered) return response;
      asked = requested_wait(response);
      if (asked > kLongestWait) return response;
      reason = fmt::format("{} answered {}", request.url.address(),
                           response.ok() ? "with an error" : std::to_string(response.status));
    } catch (const Failure& failure) {
      if (!failure.transient() || done >= retries.most || delivered) throw;
      reason = failure.what();
    }
    const milliseconds wait = asked ? *asked : backoff(done, random_chance());
    const Clock::time_point end = Clock::now() + wait;
    if (end >= request.deadline) throw Failure(Cause::kDeadline, reason + ", and no time is left to try again");
    if (retries.on_wait) {
      retries.on_wait(fmt::format("{}; retry {} of {} in {:.1f} s", reason, done + 1, retries.most,
                                  std::chrono::duration<double>(wait).count()));
    }
    sleep_until(end);
  }
}

}  // namespace bimq::net
