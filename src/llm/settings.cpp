#include "llm/settings.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/suggest.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "llm/endpoint.hpp"

namespace bimq::llm {
namespace {

struct Known {
  std::string_view name;
  Provider provider;
  const char* key_variable;
  bool needs_key;
  const char* url_variable;
  std::string_view usual_url;
};

constexpr std::array<Known, 4> kProviders = {{
    {"anthropic", Provider::kAnthropic, "ANTHROPIC_API_KEY", true, "ANTHROPIC_BASE_URL", "https://api.anthropic.com"},
    {"openai", Provider::kOpenAi, "OPENAI_API_KEY", true, "OPENAI_BASE_URL", "https://api.openai.com/v1"},
    {"ollama", Provider::kOllama, nullptr, false, "OLLAMA_HOST", "http://127.0.0.1:11434"},
    {"compatible", Provider::kCompatible, "BIMQ_API_KEY", false, "BIMQ_BASE_URL", ""},
}};

constexpr std::string_view kChoices =
    "For a hosted one, give --llm anthropic:NAME and set ANTHROPIC_API_KEY, or --llm openai:NAME and set "
    "OPENAI_API_KEY. For a local one, give --llm ollama:NAME, or --llm compatible:NAME --base-url "
    "http://127.0.0.1:8080/v1 for llama.cpp and the like. BIMQ_LLM can stand in for --llm";

// Trimmed, since a value that was read from a file often ends in a line break.
std::string variable(const char* name) {
  return name != nullptr ? std::string(trim(environment_variable(name).value_or(""))) : "";
}

const Known& provider_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Known& known : kProviders) {
    if (equals_ignoring_case(name, known.name)) return known;
    names.emplace_back(known.name);
  }
  fail_unknown("LLM provider", name, names);
}

std::string key_of(const Known& known) {
  std::string key = variable(known.key_variable);
  if (key.empty() && known.needs_key) throw usage_error("{} needs a key: set {}", known.name, known.key_variable);
  if (std::ranges::any_of(key, [](char c) { return c < ' ' || c > '~'; }))
    throw usage_error("{} holds a control character or another that no key has; set it again", known.key_variable);
  return key;
}

// As Ollama reads OLLAMA_HOST: it may be in quotes. The scheme may be left out, and then so may the host, the port or
// an IPv6 address's brackets.
std::string ollama_url(std::string host) {
  boost::algorithm::trim_if(host, [](char c) { return c == '"' || c == '\''; });
  if (host.find("://") != std::string::npos) return host;
  if (!host.starts_with('[') && std::ranges::count(host, ':') > 1 && host.find('@') == std::string::npos)
    host = "[" + host + "]";
  std::optional<net::Url> url = net::Url::parse((host.starts_with(':') ? "http://127.0.0.1" : "http://") + host);
  if (!url) return host;
  if (url->port.empty()) url->port = "11434";
  return url->text();
}

std::string url_of(const Known& known, std::string_view given) {
  std::string url = given.empty() ? variable(known.url_variable) : std::string(trim(given));
  if (url.empty()) url = known.usual_url;
  if (url.empty()) throw usage_error("{} needs --base-url, such as http://127.0.0.1:8080/v1", known.name);
  if (known.provider == Provider::kOllama) url = ollama_url(url);
  if (!net::Url::parse(url)) {
    throw usage_error("{} must be an http:// or https:// URL, such as http://127.0.0.1:8080/v1",
                      given.empty() ? known.url_variable : "--base-url");
  }
  return url;
}

}  // namespace

Settings configure(std::string_view spelling, std::string_view base_url) {
  const std::string chosen = spelling.empty() ? variable("BIMQ_LLM") : std::string(spelling);
  if (chosen.empty()) throw usage_error("no LLM is set. {}", kChoices);
  const size_t colon = chosen.find(':');
  if (colon == std::string::npos || colon + 1 == chosen.size())
    throw usage_error("an LLM is named as PROVIDER:NAME, not {}. {}", in_quotes(chosen), kChoices);
  const Known& known = provider_named(std::string_view(chosen).substr(0, colon));
  return {.spelling = chosen,
          .provider = known.provider,
          .model = chosen.substr(colon + 1),
          .base_url = url_of(known, base_url),
          .key = key_of(known)};
}

}  // namespace bimq::llm
