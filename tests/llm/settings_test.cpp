#include "llm/settings.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

#include "llm/endpoint.hpp"
#include "support/harness.hpp"

namespace bimq::llm {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Configure : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* name : {"BIMQ_LLM", "BIMQ_BASE_URL", "ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "OLLAMA_HOST"})
      unsetenv(name);
    for (const char* name : {"ANTHROPIC_API_KEY", "OPENAI_API_KEY", "BIMQ_API_KEY"}) setenv(name, name, 1);
  }

  static std::string url(const std::string& provider, std::string_view base = "") {
    return chat_url(configure(provider + ":m", base)).text();
  }

  static std::string refusal(std::string_view spelling, std::string_view base = "") {
    return test::error_of([&] { configure(spelling, base); }, ErrorKind::kUsage);
  }
};

TEST_F(Configure, SaysHowToSetWhatIsMissing) {
  EXPECT_THAT(refusal(""), AllOf(HasSubstr("ANTHROPIC_API_KEY"), HasSubstr("ollama:NAME"), HasSubstr("BIMQ_LLM")));
  EXPECT_THAT(refusal("qwen3"), HasSubstr("PROVIDER:NAME"));
  EXPECT_THAT(refusal("ollama:"), HasSubstr("PROVIDER:NAME"));
  EXPECT_THAT(refusal("antropic:m"), HasSubstr("Did you mean: anthropic"));
  EXPECT_THAT(refusal("compatible:m"), HasSubstr("--base-url"));
  setenv("OPENAI_API_KEY", " ", 1);
  EXPECT_THAT(refusal("openai:m"), HasSubstr("set OPENAI_API_KEY"));
}

TEST_F(Configure, TakesTheOptionBeforeTheVariable) {
  setenv("BIMQ_LLM", "ollama:qwen3:8b", 1);
  setenv("OPENAI_BASE_URL", "http://variable/v1", 1);
  EXPECT_EQ(configure("", "").model, "qwen3:8b");
  EXPECT_EQ(url("openai"), "http://variable/v1/responses");
  EXPECT_EQ(url("openai", "http://option"), "http://option/v1/responses");
  EXPECT_EQ(url("anthropic"), "https://api.anthropic.com/v1/messages");
}

TEST_F(Configure, GivesEachProviderOnlyItsOwnKey) {
  EXPECT_EQ(configure("anthropic:m", "").key, "ANTHROPIC_API_KEY");
  EXPECT_EQ(configure("openai:m", "").key, "OPENAI_API_KEY");
  EXPECT_EQ(configure("ollama:m", "").key, "");
  unsetenv("BIMQ_API_KEY");
  EXPECT_EQ(configure("compatible:m", "http://host").key, "");
}

TEST_F(Configure, ShowsNeitherABadKeyNorABadUrl) {
  setenv("OPENAI_API_KEY", "secret\r\n", 1);
  EXPECT_EQ(configure("openai:m", "").key, "secret");
  for (const char* key : {"secret\nX: y", "secret\x7f", "secret\u200b"}) {
    setenv("OPENAI_API_KEY", key, 1);
    EXPECT_THAT(refusal("openai:m"), AllOf(HasSubstr("OPENAI_API_KEY holds"), Not(HasSubstr("secret"))));
  }
  EXPECT_THAT(refusal("compatible:m", "ftp://me:secret@host"), AllOf(HasSubstr("http://"), Not(HasSubstr("secret"))));
}

TEST_F(Configure, ForgivesTheEndOfABaseUrl) {
  for (const std::string end : {"", "/", "/v1", "/v1/"}) {
    EXPECT_EQ(url("anthropic", "http://h/a" + end), "http://h/a/v1/messages");
    EXPECT_EQ(url("ollama", "http://h/a" + end), "http://h/a/v1/chat/completions");
    EXPECT_EQ(url("openai", "http://h" + end), "http://h/v1/responses");
    EXPECT_EQ(url("compatible", "http://h" + end), "http://h/v1/chat/completions");
  }
  EXPECT_EQ(url("compatible", "http://h/v1beta/openai/?v=1"), "http://h/v1beta/openai/chat/completions?v=1");
  EXPECT_EQ(url("compatible", "http://h/chat/completions"), "http://h/chat/completions");
  EXPECT_EQ(loaded_models_url(configure("ollama:m", "http://h/a/api")).text(), "http://h/a/api/ps");
}

TEST_F(Configure, ReadsOllamaHostAsOllamaDoes) {
  for (const auto& [host, address] : {std::pair("", "http://127.0.0.1:11434"),
                                      {"box", "http://box:11434"},
                                      {":99", "http://127.0.0.1:99"},
                                      {"[::1]:99", "http://[::1]:99"},
                                      {"::1", "http://[::1]:11434"},
                                      {"\"box:99\"", "http://box:99"},
                                      {"https://box", "https://box"}}) {
    setenv("OLLAMA_HOST", host, 1);
    EXPECT_EQ(url("ollama"), std::string(address) + "/v1/chat/completions");
  }
}

}  // namespace
}  // namespace bimq::llm
