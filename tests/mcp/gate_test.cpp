#include "mcp/http/gate.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace bimq::mcp {
namespace {

int status(const Gate& gate, HeaderList headers) {
  Head head{.method = "POST", .target = "/mcp", .headers = std::move(headers)};
  head.headers.emplace_back("content-type", "application/json; charset=utf-8");
  if (!head.header("Host")) head.headers.emplace_back("Host", "localhost:80");
  return gate.judge(head).status;
}

TEST(Gate, ListensOnLoopbackUnlessThereIsAToken) {
  EXPECT_EQ(Gate({.address = "80"}).host(), "127.0.0.1");
  EXPECT_EQ(Gate({.address = "localhost:80"}).host(), "127.0.0.1");
  EXPECT_EQ(Gate({.address = "[::1]:80"}).host(), "::1");
  for (const char* address : {"0.0.0.0:80", "[::]:80", "127.example.com:80", "[]:80", ":80", "65536", "x", "::1:"}) {
    EXPECT_THROW(Gate({.address = address}), Error) << address;
  }
  EXPECT_EQ(Gate({.address = "0.0.0.0:80", .token = "t"}).host(), "0.0.0.0");
  EXPECT_THROW(Gate({.address = "80", .token = ""}), Error);
}

TEST(Gate, ChecksTheHost) {
  const Gate gate({.address = "80", .allowed_origins = {"https://app.example"}});
  for (const char* host : {"LOCALHOST", "127.0.0.1:80", "[::1]:80", "[::1]", "app.example"}) {
    EXPECT_EQ(status(gate, {{"Host", host}}), 0) << host;
  }
  for (const char* host : {"", "other.example", "localhost.example", "127.0.0.1.example", "localhost:80@x.example"}) {
    EXPECT_EQ(status(gate, {{"Host", host}}), 403) << host;
  }
  EXPECT_EQ(status(gate, {{"Host", "localhost"}, {"Host", "other.example"}}), 403);
}

TEST(Gate, ChecksTheOrigin) {
  const Gate gate({.address = "80", .allowed_origins = {"https://App.example/"}});
  for (const char* origin : {"https://app.example", "http://localhost:3000"}) {
    EXPECT_EQ(status(gate, {{"Origin", origin}}), 0) << origin;
  }
  for (const char* origin : {"", "null", "http://app.example", "https://app.example:8", "http://localhost.example"}) {
    EXPECT_EQ(status(gate, {{"Origin", origin}}), 403) << origin;
  }
  for (const char* origin : {"*", "app.example", "https://app.example/page"}) {
    EXPECT_THROW(Gate({.address = "80", .allowed_origins = {origin}}), Error) << origin;
  }
}

TEST(Gate, ChecksTheToken) {
  const Gate gate({.address = "80", .token = "secret"});
  EXPECT_EQ(status(gate, {{"authorization", "bearer secret"}}), 0);
  EXPECT_EQ(status(gate, {}), 401);
  for (const char* value : {"", "Bearer", "secret", "Bearer secre", "Bearer secrets", "Basic  secret"}) {
    EXPECT_EQ(status(gate, {{"Authorization", value}}), 401) << value;
  }
}

TEST(Head, DecodesAName) {
  const auto name = [](const char* value) { return Head{.headers = {{"mcp-name", value}}}.mcp_headers().name; };
  EXPECT_EQ(name("=?base64?YmltX2NpdGU=?="), "bim_cite");
  EXPECT_EQ(name("=?base64?YmltX2NpdGU?="), std::nullopt);
  EXPECT_EQ(name("=?base64?Ymlt!!!!?="), std::nullopt);
  EXPECT_EQ(name("=?base64?="), "=?base64?=");
}

}  // namespace
}  // namespace bimq::mcp
