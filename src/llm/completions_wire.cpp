// Chat Completions, as Ollama, llama.cpp, vLLM, OpenRouter and Gemini have it.

#include <algorithm>

#include "base/text.hpp"
#include "llm/wire.hpp"

namespace bimq::llm {
namespace {

Datum message_from(const char* role, const std::string& text) {
  return Datum::object().set("role", role).set("content", text);
}

Datum::List offer(Tools tools) {
  Datum::List offered;
  for (const Tool& tool : tools) {
    Datum function = Datum::object().set("name", tool.name).set("description", tool.description);
    offered.push_back(Datum::object().set("type", "function").set("function", function.set("parameters", tool.schema)));
  }
  return offered;
}

Reply::End completions_end(const Datum& choice) {
  const Datum& reason = choice["finish_reason"];
  if (reason == "error" || reason == "abort" || choice["message"].members() == nullptr)
    throw Error(ErrorKind::kSystem, "the LLM's service sent no whole message, and did not say why");
  if (reason == "length" || reason == "repetition") return Reply::End::kCutShort;
  const bool declined = reason == "content_filter" || !choice["message"]["refusal"].text().empty();
  return declined ? Reply::End::kDeclined : Reply::End::kComplete;
}

// A server without a parser for reasoning leaves it at the start of the text. Where the chat template writes the
// opening tag, only the closing one comes, on a line of its own.
std::string without_reasoning(std::string_view text) {
  const bool opens = trim(text).starts_with("<think>");
  const std::string_view closing = opens ? "</think>" : "\n</think>\n";
  const size_t end = text.find(closing);
  if (end != std::string_view::npos) return std::string(trim(text.substr(end + closing.size())));
  return std::string(opens ? "" : text);
}

// Content is text or a list of parts.
std::string text_of(const Datum& message) {
  std::string text(message["content"].text());
  for (const Datum& part : items_of(message["content"])) {
    if (part["type"] == "text") text += part["text"].text();
  }
  return text.empty() ? std::string(message["refusal"].text()) : without_reasoning(text);
}

class CompletionsWire : public Wire {
 public:
  CompletionsWire(const Settings& settings, const std::string& system_prompt, Tools tools) {
    Datum fields = Datum::object().set("model", settings.model);
    if (settings.max_output_tokens > 0) fields.set("max_tokens", settings.max_output_tokens);
    if (!settings.effort.empty()) fields.set("reasoning_effort", settings.effort);
    head_ = head_without_calls_ = open_list(fields, "messages");
    if (!tools.empty()) {
      head_ = open_list(fields.set("tools", offer(tools)), "messages");
      // Ollama ignores tool_choice, so it gets no tools instead.
      if (settings.provider != Provider::kOllama)
        head_without_calls_ = open_list(fields.set("tool_choice", "none"), "messages");
    }
    if (!system_prompt.empty()) append_item(history_, message_from("system", system_prompt));
  }

  // Many chat templates reject two user messages in a row.
  void say(const std::string& text) override {
    if (said_.empty()) said_at_ = history_.size();
    said_ += said_.empty() ? text : "\n\n" + text;
    history_.resize(said_at_);
    append_item(history_, message_from("user", said_));
  }

  void answer(const Result& result) override {
    append_item(history_, message_from("tool", text_with_status(result)).set("tool_call_id", result.call_id));
  }

  [[nodiscard]] std::string body(bool may_call) const override {
    return (may_call ? head_ : head_without_calls_) + history_ + "]}";
  }

  Reply accept(const Datum& response) override {
    const Datum::List& choices = required_list(response, "choices");
    const Datum choice = choices.empty() ? Datum() : choices.front();
    Datum message = choice["message"];
    Reply reply{.text = text_of(message), .usage = completions_usage(response), .end = completions_end(choice)};
    Datum::List echoed;
    for (const Datum& item : items_of(message["tool_calls"])) echoed.push_back(read_call(item, reply));
    if (echoed.empty() && trim(reply.text).empty()) return reply;

    message.set("role", "assistant");
    if (echoed.empty()) {
      std::erase_if(*message.members(), [](const Datum::Member& member) { return member.first == "tool_calls"; });
      if (message["content"].is_null()) message.set("content", reply.text);
    } else {
      message.set("tool_calls", std::move(echoed));
    }
    append_item(history_, message);
    said_.clear();
    return reply;
  }

 private:
  // Gives the call as it is to go back.
  Datum read_call(const Datum& item, Reply& reply) {
    const auto object_from = [](const Datum& value) { return value.members() != nullptr ? value : Datum::object(); };
    Datum function = object_from(item["function"]);
    const Call& call =
        reply.calls.emplace_back(calls_.read(item["id"], function["name"], function["arguments"], reply.end));
    function.set("name", name_to_echo(call)).set("arguments", arguments_to_echo(call, function["arguments"]));
    return object_from(item).set("id", call.id).set("type", "function").set("function", std::move(function));
  }

  std::string head_;
  std::string head_without_calls_;
  std::string history_;
  std::string said_;    // By the user since the LLM's last turn.
  size_t said_at_ = 0;  // Where that starts in the history.
  CallReader calls_;
};

}  // namespace

Usage completions_usage(const Datum& response) {
  const Datum& usage = response["usage"];
  const uint64_t input = count_of(usage["prompt_tokens"]);
  // Gemini counts reasoning only in the total.
  const uint64_t total = std::max(count_of(usage["total_tokens"]), input + count_of(usage["completion_tokens"]));
  return {.input = input,
          .cache_read = count_of(usage["prompt_tokens_details"]["cached_tokens"]),
          .cache_written = count_of(usage["prompt_tokens_details"]["cache_write_tokens"]),
          .output = total - input};
}

std::unique_ptr<Wire> completions_wire(const Settings& settings, const std::string& system_prompt, Tools tools) {
  return std::make_unique<CompletionsWire>(settings, system_prompt, tools);
}

}  // namespace bimq::llm
