#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/datum.hpp"
#include "llm/complaint.hpp"
#include "llm/settings.hpp"
#include "net/client.hpp"

namespace bimq::llm {

// The connection to an LLM's service. No error of its own holds the key or the URL's credentials.
class Service {
 public:
  explicit Service(Settings settings);

  // Posts a conversation, with retries, and gives the reply. Throws Overflow, OutOfTime or a system error.
  Datum post(std::string_view body, net::Clock::time_point deadline);

  // Ollama's context for the model as it is now loaded, in tokens. Nothing if the server does not tell.
  std::optional<uint64_t> loaded_context();

 private:
  [[noreturn]] void fail(const net::Response& response, const Complaint& complaint) const;
  [[nodiscard]] std::string shown(std::string text) const;

  Settings settings_;
  net::Url url_;
  net::Client client_;
  bool lists_models_ = true;
};

}  // namespace bimq::llm
