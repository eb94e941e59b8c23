#include "agent/outcome.hpp"

#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::agent {

Datum to_datum(const llm::Usage& usage) {
  return Datum::object()
      .set("input_tokens", usage.input)
      .set("cached_tokens", usage.cache_read)
      .set("cache_write_tokens", usage.cache_written)
      .set("output_tokens", usage.output);
}

Datum to_datum(const Outcome& outcome) {
  const bool answered = !outcome.abstained && outcome.error.empty();
  Datum result = Datum::object()
                     .set("question", outcome.question)
                     .set("answer", answered ? Datum(outcome.text) : Datum())
                     .set("abstained", outcome.abstained)
                     .set("reason", outcome.abstained ? Datum(outcome.text) : Datum())
                     .set("grounded", outcome.error.empty() && outcome.grounding.holds())
                     .set("unsupported", outcome.grounding.unsupported)
                     .set("assumptions", outcome.grounding.assumptions)
                     .set("citations", outcome.grounding.citations)
                     .set("limit", Datum::text_or_null(outcome.limit))
                     .set("steps", outcome.steps)
                     .set("usage", to_datum(outcome.usage)
                                       .set("seconds", round_significant(outcome.seconds, 4))
                                       .set("own_seconds", round_significant(outcome.own_seconds, 4)));
  if (!outcome.error.empty()) result.set("error", outcome.error);
  return result;
}

std::string describe_call(std::string_view tool, const Datum& arguments) {
  constexpr size_t kLongest = 160;
  std::string text(tool);
  if (const Datum::Members* members = arguments.members()) {
    for (const auto& [name, value] : *members) text += fmt::format(" {}={}", name, to_json(value));
  }
  return printable(utf8_prefix(text, kLongest)) + (text.size() > kLongest ? "..." : "");
}

}  // namespace bimq::agent
