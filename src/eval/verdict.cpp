#include "eval/verdict.hpp"

#include "base/json.hpp"
#include "query/offer.hpp"

namespace bimq::eval {
namespace {

Datum form_in(const llm::Reply& reply) {
  if (reply.end != llm::Reply::End::kComplete) throw usage_error("the reply was cut short or declined");
  if (reply.calls.size() > 1) throw usage_error("there must be just one call");
  if (!reply.calls.empty()) {
    if (!reply.calls[0].fault.empty()) throw usage_error("{}", reply.calls[0].fault);
    return reply.calls[0].arguments;
  }
  const size_t first = reply.text.find('{');
  if (first == std::string::npos) throw usage_error("there is no call");
  return parse_json(std::string_view(reply.text).substr(first, reply.text.rfind('}') + 1 - first));
}

}  // namespace

Datum ask_for_verdict(const llm::Settings& settings, std::string_view prompt, const Datum& material, const char* name,
                      std::span<const Parameter> form, llm::Usage& usage) {
  const std::unique_ptr<llm::Chat> chat =
      llm::start_chat(settings, std::string(prompt), {{name, "Gives your verdict.", arguments_schema(form)}});
  chat->say(to_json(material));
  for (bool reminded = false;; reminded = true) {
    const llm::Reply reply = chat->next({});
    usage += reply.usage;
    try {
      return Arguments(form, form_in(reply)).values();
    } catch (const Error& error) {
      if (reminded)
        throw Error(ErrorKind::kSystem, fmt::format("{} gave no verdict: {}", settings.spelling, error.what()));
      std::vector<llm::Result> results;
      for (const llm::Call& call : reply.calls) results.push_back({call.id, error.what(), true});
      if (!results.empty()) chat->answer(results);
      chat->say(fmt::format("That is no verdict: {}. Call `{}`, once.", error.what(), name));
    }
  }
}

}  // namespace bimq::eval
