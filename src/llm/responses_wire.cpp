// OpenAI's Responses API, with nothing stored at the service.

#include "base/json.hpp"
#include "base/sha256.hpp"
#include "llm/wire.hpp"

namespace bimq::llm {
namespace {

Datum responses_fields(const Settings& settings, const std::string& system_prompt, Tools tools) {
  Datum fields = Datum::object().set("model", settings.model).set("store", false);
  // Models that do not reason reject this, and those that do send their reasoning unasked.
  if (!settings.effort.empty()) {
    fields.set("reasoning", Datum::object().set("effort", settings.effort));
    fields.set("include", Datum::List{"reasoning.encrypted_content"});
  }
  if (settings.max_output_tokens > 0) fields.set("max_output_tokens", settings.max_output_tokens);
  if (!system_prompt.empty()) fields.set("instructions", system_prompt);
  Datum::List offered;
  for (const Tool& tool : tools) {
    Datum function = Datum::object().set("type", "function").set("name", tool.name).set("strict", false);
    offered.push_back(std::move(function).set("description", tool.description).set("parameters", tool.schema));
  }
  if (!offered.empty()) fields.set("tools", std::move(offered));
  // Conversations with the same start are then sent to the same cache.
  fields.set("prompt_cache_key", sha256(to_json(fields)).substr(0, 32));
  return fields;
}

Usage responses_usage(const Datum& usage) {
  return {.input = count_of(usage["input_tokens"]),
          .cache_read = count_of(usage["input_tokens_details"]["cached_tokens"]),
          .cache_written = count_of(usage["input_tokens_details"]["cache_write_tokens"]),
          .output = count_of(usage["output_tokens"])};
}

Reply::End responses_end(const Datum& response) {
  if (response["status"] == "failed" || response["status"] == "cancelled")
    throw Error(ErrorKind::kSystem, "the LLM's service gave up on the reply, and did not say why");
  if (response["status"] != "incomplete") return Reply::End::kComplete;
  return response["incomplete_details"]["reason"] == "content_filter" ? Reply::End::kDeclined : Reply::End::kCutShort;
}

void read_message(const Datum& message, Reply& reply) {
  std::string text;
  for (const Datum& part : items_of(message["content"])) {
    const bool refuses = part["type"] == "refusal";
    if (refuses) reply.end = Reply::End::kDeclined;
    // Commentary, such as "I will count them.", is no part of the answer.
    if (refuses || message["phase"] != "commentary") text += part[refuses ? "refusal" : "text"].text();
  }
  reply.text += reply.text.empty() || text.empty() ? text : "\n\n" + text;
}

// Reasoning is taken back only with the item that followed it, and only with its content: else its id would be looked
// up, and nothing is stored. Once it is left out, the ids of the other items would show that it is missing.
void drop_unusable_reasoning(Datum::List& output) {
  while (!output.empty() && output.back()["type"] == "reasoning") output.pop_back();
  const size_t dropped = std::erase_if(output, [](const Datum& item) {
    return item["type"] == "reasoning" && item["encrypted_content"].text().empty() && items_of(item["content"]).empty();
  });
  if (dropped == 0) return;
  for (Datum& item : output) {
    if (item["type"] != "message" && item["type"] != "function_call") continue;
    std::erase_if(*item.members(), [](const Datum::Member& member) { return member.first == "id"; });
  }
}

class ResponsesWire : public Wire {
 public:
  ResponsesWire(const Settings& settings, const std::string& system_prompt, Tools tools)
      : most_output_(settings.max_output_tokens) {
    Datum fields = responses_fields(settings, system_prompt, tools);
    head_ = open_list(fields, "input");
    if (!tools.empty()) fields.set("tool_choice", "none");
    head_without_calls_ = open_list(fields, "input");
  }

  void say(const std::string& text) override {
    append_item(history_, Datum::object().set("role", "user").set("content", text));
  }

  void answer(const Result& result) override {
    Datum item = Datum::object().set("type", "function_call_output").set("call_id", result.call_id);
    append_item(history_, item.set("output", text_with_status(result)));
  }

  [[nodiscard]] std::string body(bool may_call) const override {
    return (may_call ? head_ : head_without_calls_) + history_ + "]}";
  }

  Reply accept(const Datum& response) override {
    Reply reply{.usage = responses_usage(response["usage"]), .end = responses_end(response)};
    // llama.cpp calls a reply complete even if it stopped at the limit.
    if (most_output_ > 0 && reply.usage.output >= most_output_ && reply.end == Reply::End::kComplete)
      reply.end = Reply::End::kCutShort;
    Datum::List output = required_list(response, "output");
    drop_unusable_reasoning(output);
    for (Datum& item : output) {
      if (item["type"] == "message") {
        read_message(item, reply);
      } else if (item["type"] == "function_call") {
        const Reply::End end = item["status"] == "incomplete" ? Reply::End::kCutShort : reply.end;
        const Call& call = reply.calls.emplace_back(calls_.read(item["call_id"], item["name"], item["arguments"], end));
        item.set("call_id", call.id).set("name", name_to_echo(call));
        item.set("arguments", arguments_to_echo(call, item["arguments"]));
      }
      append_item(history_, item);
    }
    return reply;
  }

 private:
  uint64_t most_output_;
  std::string head_;
  std::string head_without_calls_;
  std::string history_;
  CallReader calls_;
};

}  // namespace

std::unique_ptr<Wire> responses_wire(const Settings& settings, const std::string& system_prompt, Tools tools) {
  return std::make_unique<ResponsesWire>(settings, system_prompt, tools);
}

}  // namespace bimq::llm
