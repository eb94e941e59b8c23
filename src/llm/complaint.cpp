#include "llm/complaint.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/json.hpp"
#include "base/text.hpp"
#include "net/retry.hpp"

namespace bimq::llm {
namespace {

// No status or code for this is common to the services.
constexpr auto kOverflowWords = std::to_array<std::string_view>({
    "context_length_exceeded", "exceeds the context", "prompt is too long", "exceed context limit",
    "maximum context length", "maximum model length", "input token count", "maximum prompt length",
    "exceed_context_size_error", "available context size", "context size has been exceeded",
    "longer than the context length",
    "no user query found",  // A chat template's, once Ollama has dropped the question.
});
// These come with status 429, as if waiting would help.
constexpr auto kQuotaWords =
    std::to_array<std::string_view>({"insufficient_quota", "credit_balance", "spend_limit", "usage_limit"});
constexpr std::array<std::string_view, 4> kTransientWords = {"server_error", "rate_limit", "overloaded", "api_error"};

bool mentions(std::string_view text, std::span<const std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

// Gemini wraps its errors in a list, and OpenRouter can put one in a choice.
const Datum& error_in(const Datum& body) {
  if (const Datum::List* items = body.items(); items != nullptr && !items->empty()) return error_in(items->front());
  return body["error"].is_null() && body["choices"].items() != nullptr ? error_in(body["choices"]) : body["error"];
}

std::string message_of(const Datum& error, const Datum& body, const std::string& raw) {
  for (const Datum* text : {&error["message"], &error, &body["message"], &body["detail"]}) {
    if (!text->text().empty()) return std::string(text->text());
  }
  return body.is_null() ? raw : to_json(body);
}

}  // namespace

std::optional<Complaint> complaint_in(const net::Response& response, const Datum& body) {
  using Kind = Complaint::Kind;
  const Datum& error = error_in(body);
  if (response.ok() && error.is_null()) return std::nullopt;

  Complaint complaint{.message = message_of(error, body, response.body)};
  const std::string labels = plain_text(Datum::List{error["type"], error["code"], error["details"]["error_code"]});
  const bool overflows = mentions(fold_case(labels + " " + complaint.message), kOverflowWords);
  if (response.status == 413 || (response.status != 429 && overflows)) {
    complaint.kind = Kind::kOverflow;
  } else if (mentions(labels, kQuotaWords)) {
    complaint.kind = Kind::kLasting;
  } else if (response.ok()) {
    const int64_t* status = error["code"].integer();
    if (status != nullptr ? net::is_transient(static_cast<int>(*status)) : mentions(labels, kTransientWords))
      complaint.kind = Kind::kTransient;
  } else if (net::is_transient(response)) {
    complaint.kind = Kind::kTransient;
  }
  return complaint;
}

}  // namespace bimq::llm
