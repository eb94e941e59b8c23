// Anthropic's Messages API.

#include "base/json.hpp"
#include "base/text.hpp"
#include "llm/wire.hpp"

namespace bimq::llm {
namespace {

constexpr uint64_t kUsualOutputTokens = 16'000;  // The API needs a number, and reasoning counts towards it.
constexpr std::string_view kCacheMark = R"(,"cache_control":{"type":"ephemeral"})";

Datum text_block(const std::string& text) { return Datum::object().set("type", "text").set("text", text); }

Datum messages_fields(const Settings& settings, const std::string& system_prompt, Tools tools) {
  Datum fields = Datum::object().set("model", settings.model);
  fields.set("max_tokens", settings.max_output_tokens > 0 ? settings.max_output_tokens : kUsualOutputTokens);
  if (!settings.effort.empty()) {
    fields.set("thinking", Datum::object().set("type", "adaptive"));
    fields.set("output_config", Datum::object().set("effort", settings.effort));
  }
  Datum::List offered;
  for (const Tool& tool : tools) {
    offered.push_back(
        Datum::object().set("name", tool.name).set("description", tool.description).set("input_schema", tool.schema));
  }
  if (!offered.empty()) fields.set("tools", std::move(offered));
  // The tools come before it in the cache, so this mark serves every conversation with the same start.
  if (!trim(system_prompt).empty()) {
    fields.set("system",
               Datum::List{text_block(system_prompt).set("cache_control", Datum::object().set("type", "ephemeral"))});
  }
  return fields;
}

Usage messages_usage(const Datum& usage) {
  const uint64_t read = count_of(usage["cache_read_input_tokens"]);
  const uint64_t written = count_of(usage["cache_creation_input_tokens"]);
  return {.input = count_of(usage["input_tokens"]) + read + written,
          .cache_read = read,
          .cache_written = written,
          .output = count_of(usage["output_tokens"])};
}

Reply::End messages_end(std::string_view reason) {
  if (reason == "model_context_window_exceeded") throw Overflow("the LLM's context filled up while it was replying");
  if (reason == "max_tokens") return Reply::End::kCutShort;
  return reason == "refusal" ? Reply::End::kDeclined : Reply::End::kComplete;
}

class MessagesWire : public Wire {
 public:
  MessagesWire(const Settings& settings, const std::string& system_prompt, Tools tools) {
    Datum fields = messages_fields(settings, system_prompt, tools);
    head_ = open_list(fields, "messages");
    // The tools stay: the signatures of earlier reasoning depend on them.
    if (!tools.empty()) fields.set("tool_choice", Datum::object().set("type", "none"));
    head_without_calls_ = open_list(fields, "messages");
  }

  void say(const std::string& text) override { append_item(user_blocks_, text_block(text)); }

  void answer(const Result& result) override {
    Datum block = Datum::object().set("type", "tool_result").set("tool_use_id", result.call_id);
    block.set("content", result.text);
    if (result.is_error) block.set("is_error", true);
    append_item(user_blocks_, block);
  }

  // The newest block is marked so as to be cached. So is the one that the request before marked, since the service
  // looks only 20 blocks back from a mark, and many calls at once make more.
  [[nodiscard]] std::string body(bool may_call) const override {
    std::string text = may_call ? head_ : head_without_calls_;
    text.reserve(text.size() + history_.size() + user_blocks_.size() + 256);
    if (!history_.empty()) text.append(history_, 0, earlier_mark_).append(kCacheMark).append(history_, earlier_mark_);
    text.insert(append_user_turn(text), user_blocks_.empty() ? "" : kCacheMark);
    text += "]}";
    return text;
  }

  Reply accept(const Datum& response) override {
    const Datum::List& content = required_list(response, "content");
    Reply reply{.usage = messages_usage(response["usage"]), .end = messages_end(response["stop_reason"].text())};
    Datum::List echoed;
    size_t last_spoken = 0;  // A turn may be neither empty nor end in reasoning.
    for (Datum block : content) {
      if (block["type"] == "text") {
        reply.text += block["text"].text();
        if (trim(block["text"].text()).empty()) continue;
      } else if (block["type"] == "tool_use") {
        const Call& call = reply.calls.emplace_back(calls_.read(block["id"], block["name"], block["input"], reply.end));
        block.set("id", call.id).set("name", name_to_echo(call)).set("input", call.arguments);
      }
      if (block["type"] == "text" || block["type"] == "tool_use") last_spoken = echoed.size() + 1;
      echoed.push_back(std::move(block));
    }
    echoed.resize(last_spoken);
    if (echoed.empty()) return reply;

    earlier_mark_ = append_user_turn(history_);
    user_blocks_.clear();
    append_item(history_, Datum::object().set("role", "assistant").set("content", std::move(echoed)));
    history_ += ',';
    return reply;
  }

 private:
  // Gives the place for a cache mark: before the brace that closes the last block.
  size_t append_user_turn(std::string& text) const {
    text.append(R"({"role":"user","content":[)").append(user_blocks_);
    const size_t mark = text.size() - 1;
    text += "]}";
    return mark;
  }

  std::string head_;
  std::string head_without_calls_;
  std::string history_;      // Up to the LLM's last turn, and a comma.
  std::string user_blocks_;  // Since then.
  size_t earlier_mark_ = 0;
  CallReader calls_;
};

}  // namespace

std::unique_ptr<Wire> messages_wire(const Settings& settings, const std::string& system_prompt, Tools tools) {
  return std::make_unique<MessagesWire>(settings, system_prompt, tools);
}

}  // namespace bimq::llm
