#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace bimq::llm {

enum class Provider : uint8_t { kAnthropic, kOpenAi, kOllama, kCompatible };

// Which LLM to talk to, and how.
struct Settings {
  std::string spelling;  // PROVIDER:NAME. This alone may be shown or stored: a URL can hold a secret too.
  Provider provider = Provider::kCompatible;
  std::string model;
  std::string base_url;
  std::string key;
  std::string effort;                 // Of reasoning, in the service's own words. Empty for its default.
  uint64_t max_output_tokens = 0;     // For one reply. 0 for a default that suits the provider.
  std::chrono::seconds timeout{600};  // For one attempt.
  int retries = 6;
  std::function<void(std::string_view message)> on_retry;  // Hears why, and for how long, a request waits.
};

// From PROVIDER:NAME, or BIMQ_LLM if that is empty, with the key and any missing URL from the environment. Throws a
// usage error that says how to set what is missing. Contacts nothing.
Settings configure(std::string_view spelling, std::string_view base_url);

}  // namespace bimq::llm
