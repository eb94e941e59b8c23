// Addresses are only parsed here: nothing is sent.
#include "pull/address.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace bimq::pull {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

TEST(Address, NoTokenGoesOverPlainHttpButToLoopback) {
  const auto refused = ThrowsMessage<Error>(AllOf(HasSubstr("plain http"), Not(HasSubstr("secret"))));
  for (const std::string host : {"speckle.example", "127.0.0.1.example", "localhost.example:3000"}) {
    EXPECT_THAT([&] { return Address::parse("http://" + host + "/streams/p").token("secret"); }, refused);
    EXPECT_THAT([&] { return Address::parse("http://" + host + "/streams/p?embedToken=secret").token(""); }, refused);
    EXPECT_EQ(Address::parse("http://" + host + "/streams/p").token(" "), "");
    EXPECT_EQ(Address::parse("https://" + host + "/streams/p?embedToken=other").token("secret"), "secret");
  }
  EXPECT_EQ(Address::parse("http://127.0.0.1:3000/streams/p").token("secret"), "secret");
}

TEST(Address, OneThatIsMalformedIsNotRepeated) {
  for (const char* text : {"secret", "ftp://speckle.example/streams/secret", "https://speckle.example/secret",
                           "https://me:secret@speckle.example/streams/p", "https://speckle.example/streams/secret%3Fx",
                           "https://speckle.example/projects/p/models/secret@",
                           "https://speckle.example/streams/p/objects/%2E%2E%2Fsecret"}) {
    EXPECT_THAT([&] { return Address::parse(text); }, ThrowsMessage<Error>(Not(HasSubstr("secret")))) << text;
  }
}

}  // namespace
}  // namespace bimq::pull
