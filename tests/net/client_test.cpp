#include "net/client.hpp"

#include <gmock/gmock.h>

#include "base/activity.hpp"
#include "canned_server.hpp"
#include "net/redact.hpp"
#include "net/retry.hpp"
#include "support/harness.hpp"

namespace bimq::net {
namespace {

using namespace std::chrono_literals;
using test::CannedServer;
using test::error_of;
using test::response;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Cause = Failure::Cause;

constexpr const char* kCut = "HTTP/1.1 200 OK\r\nContent-Length: 10\r\nConnection: close\r\n\r\nhalf";
constexpr const char* kAtOnce = "Retry-After: 0\r\n";

Url url_of(std::string_view text) { return Url::parse(text).value_or(Url{}); }

std::optional<Cause> cause_of(const Request& request, int retries = 0) {
  try {
    Client client;
    send_with_retries(client, request, {.most = retries});
    return std::nullopt;
  } catch (const Failure& failure) {
    return failure.cause();
  }
}

TEST(Url, IsHttpOrHttps) {
  for (const char* text : {"", "host/v1", "file:///a", "ftp://host/", "http://", "http://a b/", "http://h/\r\nX: y"})
    EXPECT_FALSE(Url::parse(text)) << text;
  EXPECT_EQ(url_of("HTTPS://me:p%40ss@host:8/v1?v=1#part").text(), "https://me:p%40ss@host:8/v1?v=1");
}

TEST(Url, KnowsLoopbackHoweverItIsSpelt) {
  for (const std::string host : {"localhost", "LocalHost:1", "a.localhost", "127.0.0.1", "127.1", "[::1]", "[0:0::1]"})
    EXPECT_TRUE(url_of("http://" + host).is_loopback()) << host;
  for (const std::string host : {"127.0.0.1.example", "localhost.example", "localhost@example", "128.0.0.1", "[::2]"})
    EXPECT_FALSE(url_of("http://" + host).is_loopback()) << host;
}

TEST(Url, ListsItsSecrets) {
  EXPECT_THAT(url_of("http://me:p%40ss@host/?v=1&key=abcdefgh").secrets(),
              ElementsAre("me", "me", "p%40ss", "p@ss", "abcdefgh", "abcdefgh"));
}

TEST(Url, DecodesPastAZeroByte) { EXPECT_EQ(percent_decoded("a%00b%2F"), std::string("a\0b/", 4)); }

TEST(Redact, ShowsNoPartOfASecret) {
  const std::vector<std::string> secrets = {"", "bc", "abcdef"};
  EXPECT_EQ(redact("key abcdef,\nBasic bWU6cHc= \x1b", secrets, "Basic "), "key [hidden], Basic [hidden]");
  for (size_t lead = 480; lead < 510; ++lead)
    EXPECT_THAT(redact(std::string(lead, '.') + "abcdef", secrets), Not(HasSubstr("a")));
}

TEST(Client, GetsAndPostsOnOneConnection) {
  const CannedServer server({response(200, "one", "X-Name:  a value \r\n"), response(404, "two")});
  Client client;
  const Response first = client.send({.url = server.url(), .headers = {{"X-Key", "k"}}});
  EXPECT_EQ(first.body, "one");
  EXPECT_EQ(first.header("x-name"), "a value");
  const std::string body = std::string(2'000'000, 'x') + '\0' + "end";
  EXPECT_EQ(client.send({.url = server.url(), .body = body}).status, 404);
  EXPECT_THAT(server.requests(), ElementsAre(AllOf(StartsWith("GET / "), HasSubstr("X-Key: k\r\n")),
                                             AllOf(StartsWith("POST / "), EndsWith(body), Not(HasSubstr("X-Key")),
                                                   Not(HasSubstr("Expect")))));
  EXPECT_EQ(server.connections(), 1);
}

TEST(Client, RefusesAHeaderThatWouldStartAnother) {
  const CannedServer server({});
  const Request request{.url = server.url(), .headers = {{"X-Key", "secret\r\nOther: 1"}}};
  EXPECT_THAT(error_of([&] { Client().send(request); }, ErrorKind::kUsage),
              AllOf(HasSubstr("control character"), Not(HasSubstr("secret"))));
}

TEST(Client, CapsABodyButNotASink) {
  const std::string body(100'000, 'x');
  const CannedServer server({response(200, body), response(200, body), response(500, "why")});
  EXPECT_EQ(cause_of({.url = server.url(), .most_bytes = body.size() - 1}), Cause::kOther);
  std::string sunk;
  const Request request{.url = server.url(), .sink = [&](std::string_view piece) { sunk += piece; }, .most_bytes = 9};
  EXPECT_EQ(Client().send(request).body, "");
  EXPECT_EQ(Client().send(request).body, "why");
  EXPECT_EQ(sunk, body);
}

TEST(Client, PassesOnWhatTheSinkThrows) {
  const CannedServer server({response(200, "x")});
  const Request request{.url = server.url(), .sink = [](std::string_view) { throw usage_error("disk full"); }};
  EXPECT_EQ(error_of([&] { Client().send(request); }, ErrorKind::kUsage), "disk full");
}

TEST(Client, TellsWhyNoResponseCame) {
  const CannedServer server({kCut});
  EXPECT_EQ(cause_of({.url = server.url()}), Cause::kCut);
  EXPECT_EQ(cause_of({.url = server.url(), .timeout = 200ms}), Cause::kTimeout);
  EXPECT_EQ(cause_of({.url = server.url(), .stall_timeout = 100ms}), Cause::kTimeout);
  EXPECT_EQ(cause_of({.url = server.url(), .deadline = Clock::now() + 30ms}, 5), Cause::kDeadline);
}

TEST(Client, IsCancelledWhileItWaitsForAResponseOrARetry) {
  for (const std::vector<std::string>& responses :
       {std::vector<std::string>{}, {response(429, "", "Retry-After: 99\r\n")}}) {
    const CannedServer server(responses);
    Activity activity;
    const Activity::Scope scope(&activity);
    const std::jthread canceller([&] {
      std::this_thread::sleep_for(50ms);
      activity.cancel();
    });
    EXPECT_EQ(error_of([&] { cause_of({.url = server.url()}, 1); }, ErrorKind::kCancelled), "cancelled");
  }
}

TEST(Retry, GoesByStatusUnlessTheServerSaysOtherwise) {
  for (const int status : {408, 409, 429, 500, 503, 529}) EXPECT_TRUE(is_transient(Response{.status = status}));
  for (const int status : {200, 307, 400, 401, 404, 413}) EXPECT_FALSE(is_transient(Response{.status = status}));
  EXPECT_TRUE(is_transient(Response{.status = 400, .headers = {{"X-Should-Retry", "true"}}}));
  EXPECT_FALSE(is_transient(Response{.status = 500, .headers = {{"x-should-retry", "false"}}}));
}

TEST(Retry, ReadsTheWaitThatIsAskedFor) {
  const auto wait = [](const Headers& headers) { return requested_wait({.headers = headers}); };
  EXPECT_EQ(wait({{"Retry-After", "2"}, {"retry-after-ms", "250"}}), 250ms);
  EXPECT_EQ(wait({{"Retry-After", "1.5"}}), 1500ms);
  EXPECT_EQ(wait({{"Retry-After", "Sun, 06 Nov 1994 08:49:37 GMT"}}), 0ms);
  EXPECT_GT(wait({{"Retry-After", "Fri, 31 Dec 2100 23:59:59 GMT"}}), 24h);
  EXPECT_GT(wait({{"Retry-After", "1e300"}}), 24h);
  for (const char* text : {"", "soon", "-1"}) EXPECT_EQ(wait({{"Retry-After", text}}), std::nullopt) << text;
}

TEST(Retry, BacksOffUpToACeiling) {
  EXPECT_EQ(backoff(0, 0), 500ms);
  EXPECT_EQ(backoff(2, 1), 1500ms);
  EXPECT_EQ(backoff(1000, 0), 16s);
}

TEST(Retry, GivesTheLastResponse) {
  const CannedServer server({response(500, "", kAtOnce), response(429, "", kAtOnce), response(503), response(200)});
  std::vector<std::string> heard;
  Client client;
  const Retries retries{.most = 2, .on_wait = [&](std::string_view message) { heard.emplace_back(message); }};
  EXPECT_EQ(send_with_retries(client, {.url = server.url()}, retries).status, 503);
  EXPECT_THAT(heard, ElementsAre(EndsWith("answered 500; retry 1 of 2 in 0.0 s"), HasSubstr("429; retry 2 of 2")));
}

TEST(Retry, NeverWaitsPastTheDeadlineOrForHours) {
  const CannedServer server({response(429, "", "Retry-After: 100\r\n"), response(429, "", "Retry-After: 7200\r\n")});
  EXPECT_EQ(cause_of({.url = server.url(), .deadline = Clock::now() + 60s}, 1), Cause::kDeadline);
  Client client;
  EXPECT_EQ(send_with_retries(client, {.url = server.url()}, {}).status, 429);
}

TEST(Retry, NeverGivesASinkTheSameBytesTwice) {
  const CannedServer server({kCut, response(200, "half again")});
  std::string sunk;
  EXPECT_EQ(cause_of({.url = server.url(), .sink = [&](std::string_view piece) { sunk += piece; }}, 3), Cause::kCut);
  EXPECT_EQ(sunk, "half");
}

}  // namespace
}  // namespace bimq::net
