#include "llm/endpoint.hpp"

namespace bimq::llm {
namespace {

bool remove_suffix(std::string& text, std::string_view suffix) {
  const bool found = text.ends_with(suffix);
  if (found) text.resize(text.size() - suffix.size());
  return found;
}

std::string_view last_steps(Provider provider) {
  if (provider == Provider::kAnthropic) return "/messages";
  return provider == Provider::kOpenAi ? "/responses" : "/chat/completions";
}

}  // namespace

net::Url chat_url(const Settings& settings) {
  std::optional<net::Url> url = net::Url::parse(settings.base_url);
  if (!url) throw usage_error("the LLM's base URL must be an http:// or https:// URL");
  std::string& path = url->path;
  path.erase(path.find_last_not_of('/') + 1);
  if (path.ends_with(last_steps(settings.provider))) return *url;

  // These two always have /v1. Other services have paths of their own, such as /v1beta/openai.
  const bool versioned = settings.provider == Provider::kAnthropic || settings.provider == Provider::kOllama;
  if (settings.provider == Provider::kOllama) remove_suffix(path, "/api");
  if (path.empty() || (versioned && !path.ends_with("/v1"))) path += "/v1";
  path += last_steps(settings.provider);
  return *url;
}

net::Url loaded_models_url(const Settings& settings) {
  net::Url url = chat_url(settings);
  remove_suffix(url.path, last_steps(settings.provider));
  remove_suffix(url.path, "/v1");
  url.path += "/api/ps";
  return url;
}

net::Headers headers_of(const Settings& settings) {
  net::Headers headers = {{"Content-Type", "application/json"}, {"Accept", "application/json"}};
  if (settings.provider == Provider::kAnthropic) {
    headers.emplace_back("anthropic-version", "2023-06-01");
    headers.emplace_back("x-api-key", settings.key);
  } else if (!settings.key.empty()) {
    headers.emplace_back("Authorization", "Bearer " + settings.key);
  }
  return headers;
}

}  // namespace bimq::llm
