#include "llm/chat.hpp"

#include <algorithm>
#include <utility>

#include "base/json.hpp"
#include "base/text.hpp"
#include "llm/context_watch.hpp"
#include "llm/service.hpp"
#include "llm/wire.hpp"

namespace bimq::llm {
namespace {

std::unique_ptr<Wire> wire_for(const Settings& settings, const std::string& system_prompt, Tools tools) {
  if (settings.provider == Provider::kAnthropic) return messages_wire(settings, system_prompt, tools);
  if (settings.provider == Provider::kOpenAi) return responses_wire(settings, system_prompt, tools);
  return completions_wire(settings, system_prompt, tools);
}

// Ollama keeps only these parts of a schema.
std::string text_of(Tools tools) {
  std::string text;
  for (const Tool& tool : tools) {
    text += tool.name + tool.description;
    if (const Datum::Members* parameters = tool.schema["properties"].members()) {
      for (const auto& [name, schema] : *parameters)
        text += fmt::format(R"("{}":{{"type":{},"description":{}}})", name, to_json(schema["type"]),
                            to_json(schema["description"]));
    }
  }
  return text;
}

// Services reject blank text.
std::string never_blank(std::string text) { return trim(text).empty() ? "(empty)" : std::move(text); }

// Told to allow no calls, llama.cpp and Ollama only stop parsing them, and give the markup of one as text.
bool is_unparsed_call(std::string_view text) {
  return std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
    return line.starts_with("<tool_call>") || line.starts_with("[TOOL_CALLS]");
  });
}

class HttpChat : public Chat {
 public:
  HttpChat(const Settings& settings, const std::string& system_prompt, Tools tools)
      : service_(settings),
        wire_(wire_for(settings, system_prompt, tools)),
        watch_(system_prompt, text_of(tools)),
        named_ollama_(settings.provider == Provider::kOllama) {}

  void say(std::string text) override {
    answer({});
    text = never_blank(std::move(text));
    watch_.add_message(text);
    wire_->say(text);
  }

  // In the order of the calls, by which some chat templates match them. A call that has none was not run.
  void answer(const std::vector<Result>& results) override {
    for (const std::string& id : std::exchange(unanswered_, {})) {
      const auto given = std::ranges::find(results, id, &Result::call_id);
      Result result = given != results.end() ? *given : Result{id, "this call was not run", true};
      result.text = never_blank(std::move(result.text));
      watch_.add_message(result.text);
      wire_->answer(result);
    }
  }

  Reply next(const Request& request) override {
    answer({});
    const Datum response = service_.post(wire_->body(request.may_call), request.deadline);
    const bool from_ollama = named_ollama_ || response["system_fingerprint"] == "fp_ollama";
    const bool with_tools = request.may_call || !named_ollama_;
    if (from_ollama) watch_.check(completions_usage(response), with_tools, service_.loaded_context());
    Reply reply = wire_->accept(response);
    for (const Call& call : reply.calls) unanswered_.push_back(call.id);
    if (from_ollama) watch_reply(reply, response);
    if (!request.may_call && is_unparsed_call(reply.text)) reply.text.clear();
    return reply;
  }

 private:
  void watch_reply(const Reply& reply, const Datum& response) {
    std::string text = reply.text;
    for (const Call& call : reply.calls) text += call.name + to_json(call.arguments);
    watch_.add_message(text);
    for (const Datum& choice : items_of(response["choices"]))
      watch_.add_reasoning(choice["message"]["reasoning"].text());
  }

  Service service_;
  std::unique_ptr<Wire> wire_;
  ContextWatch watch_;
  bool named_ollama_;  // It is also reached as a compatible service, and then known by its replies.
  std::vector<std::string> unanswered_;
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): callers hand over a prompt that they have just built.
std::unique_ptr<Chat> start_chat(const Settings& settings, std::string system_prompt, const std::vector<Tool>& tools) {
  return std::make_unique<HttpChat>(settings, system_prompt, tools);
}

}  // namespace bimq::llm
