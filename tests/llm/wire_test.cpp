#include "llm/wire.hpp"

#include <gmock/gmock.h>

#include "base/json.hpp"
#include "llm/complaint.hpp"
#include "llm/context_watch.hpp"
#include "support/dice.hpp"

namespace bimq::llm {
namespace {

using testing::HasSubstr;
using End = Reply::End;
using Kind = Complaint::Kind;

TEST(CallReader, GivesEachCallAnIdOfItsOwn) {
  CallReader reader;
  std::set<std::string> ids;
  for (const Datum& id : {Datum("call00002"), Datum("a"), Datum("a"), Datum(""), Datum(), Datum(7)})
    ids.insert(reader.read(id, "tool", "{}", End::kComplete).id);
  EXPECT_EQ(ids.size(), 6U);
  EXPECT_TRUE(ids.contains("a") && !ids.contains(""));
}

TEST(CallReader, RunsOnlyAWholeObject) {
  CallReader reader;
  for (const Datum& good : {Datum(" "), Datum(), Datum(R"({"a": 1})"), Datum::object()}) {
    EXPECT_EQ(reader.read("id", "tool", good, End::kComplete).fault, "");
    EXPECT_THAT(reader.read("id", "tool", good, End::kCutShort).fault, HasSubstr("cut short"));
  }
  for (const Datum& bad : {Datum(R"({"a": )"), Datum("[]"), Datum("{}{}"), Datum("null"), Datum(3)}) {
    const Call call = reader.read("id", "a.b c", bad, End::kComplete);
    EXPECT_THAT(call.fault, HasSubstr("not a valid JSON object"));
    EXPECT_EQ(arguments_to_echo(call, bad), "{}");
    EXPECT_EQ(name_to_echo(call), "a_b_c");
  }
}

TEST(Wire, KeepsATextThatFollowsAnEmptyReply) {
  const Datum empty = parse_json(R"({"content": [{"type": "thinking"}, {"type": "text", "text": " "}],
      "output": [{"type": "reasoning"}], "choices": [{"message": {"content": null, "tool_calls": []}}]})");
  for (const auto make : {messages_wire, responses_wire, completions_wire}) {
    const auto plain = make({}, "system", {});
    const auto interrupted = make({}, "system", {});
    plain->say("first");
    interrupted->say("first");
    interrupted->accept(empty);
    plain->say("second");
    interrupted->say("second");
    EXPECT_EQ(interrupted->body(true), plain->body(true));
    EXPECT_THAT(to_json(parse_json(plain->body(false))), testing::ContainsRegex("first.*second"));
  }
}

TEST(Wire, EchoesFieldsThatItDoesNotKnow) {
  const Datum reply = parse_json(R"({"content": [{"type": "new", "x": [1]}, {"type": "text", "text": "a"}],
      "output": [{"type": "new", "x": [1]}], "choices": [{"message": {"content": "a", "x": [1]}}]})");
  for (const auto make : {messages_wire, responses_wire, completions_wire}) {
    const auto wire = make({}, "", {});
    wire->say("question");
    wire->accept(reply);
    wire->say("more");
    EXPECT_THAT(wire->body(true), HasSubstr(R"("x":[1])"));
  }
}

Datum any_value(test::Dice& dice, int depth) {
  static const std::vector<const char*> kKeys = {"type", "content", "message", "tool_calls", "function", "arguments"};
  static const std::vector<const char*> kWords = {"", "text", "tool_use", "function_call", "message", "reasoning", "{"};
  if (depth == 0 || dice.one_in(3)) return dice.one_in(5) ? Datum() : Datum(dice.pick(kWords));
  if (dice.one_in(4)) return Datum::List{any_value(dice, depth - 1), any_value(dice, depth - 1)};
  Datum object = Datum::object();
  for (int count = 0; count < 5; ++count) object.set(dice.pick(kKeys), any_value(dice, depth - 1));
  return object;
}

TEST(Wire, StaysWellFormedAfterAReplyOfAnyShape) {
  test::Dice dice(1);
  for (uint64_t round = 0; round < test::rounds(300); ++round) {
    const Datum::List items = {any_value(dice, 4), any_value(dice, 2)};
    for (const auto make : {messages_wire, responses_wire, completions_wire}) {
      const auto wire = make({}, "", {});
      wire->say("question");
      const std::string before = wire->body(true);
      try {
        const Reply reply =
            wire->accept(Datum::object().set("content", items).set("output", items).set("choices", items));
        for (const Call& call : reply.calls) wire->answer({.call_id = call.id, .text = "result"});
        wire->say("more");
      } catch (const Error&) {
        ASSERT_EQ(wire->body(true), before);
      }
      ASSERT_FALSE(json_or_null(wire->body(true)).is_null()) << to_json(items);
    }
  }
}

TEST(Wire, LeavesReasoningOutOfTheText) {
  const auto text = [](const char* content) {
    const Datum choice = Datum::object().set("message", Datum::object().set("content", content));
    return completions_wire({}, "", {})->accept(Datum::object().set("choices", Datum::List{choice})).text;
  };
  EXPECT_EQ(text("<think>Maybe 9.</think>\n7 doors"), "7 doors");
  EXPECT_EQ(text("<think>Maybe 9"), "");
  EXPECT_EQ(text("Maybe 9.\n</think>\n\n7 doors"), "7 doors");
  EXPECT_EQ(text("It is named </think> here."), "It is named </think> here.");
}

TEST(Wire, TakesNoInterruptedReplyForAWholeOne) {
  const auto end = [](const std::string& reason) {
    const std::string reply = R"({"choices": [{"message": {"content": "7"}, "finish_reason": ")" + reason + R"("}]})";
    return completions_wire({}, "", {})->accept(parse_json(reply)).end;
  };
  EXPECT_EQ(end("stop"), End::kComplete);
  for (const char* reason : {"length", "repetition"}) EXPECT_EQ(end(reason), End::kCutShort);
  for (const char* reason : {"error", "abort"}) EXPECT_THROW(end(reason), Error);
}

TEST(Wire, CountsReasoningAsOutputWhereverItIsGiven) {
  for (const std::string counts : {R"("completion_tokens": 30)", R"("completion_tokens": 30, "total_tokens": 130)",
                                   R"("completion_tokens": 5, "total_tokens": 130)"}) {
    EXPECT_EQ(completions_usage(parse_json(R"({"usage": {"prompt_tokens": 100, )" + counts + "}}")).output, 30);
  }
}

TEST(Wire, LeavesCommentaryOutOfTheTextButNotOutOfTheHistory) {
  const auto wire = responses_wire({}, "", {});
  const auto said = [](const char* text, const Datum& phase) {
    const Datum part = Datum::object().set("type", "output_text").set("text", text);
    return Datum::object().set("type", "message").set("phase", phase).set("content", Datum::List{part});
  };
  const auto text = [&](const Datum::List& output) { return wire->accept(Datum::object().set("output", output)).text; };
  EXPECT_EQ(text({said("Maybe 9.", "commentary"), said("7 doors", "final_answer")}), "7 doors");
  EXPECT_EQ(text({said("I will count.", "commentary"), said("Now.", "commentary")}), "");
  EXPECT_EQ(text({said("7 doors", {}), said("2 walls", {})}), "7 doors\n\n2 walls");
  EXPECT_THAT(wire->body(true), HasSubstr("Maybe 9."));
}

TEST(Wire, SendsNoReasoningBackThatTheServiceWouldHaveToLookUp) {
  for (const std::string content : {R"("summary": [])", R"("encrypted_content": null, "content": [])",
                                    R"("encrypted_content": "kept")", R"("content": [{"text": "kept"}])"}) {
    const auto wire = responses_wire({}, "", {});
    wire->accept(parse_json(R"({"output": [{"type": "reasoning", "id": "rs_1", )" + content +
                            R"(}, {"type": "function_call", "id": "fc_1", "call_id": "call_1"}]})"));
    EXPECT_THAT(wire->body(true), HasSubstr("call_1"));
    for (const char* id : {"rs_1", "fc_1"})
      EXPECT_EQ(wire->body(true).find(id) != std::string::npos, content.find("kept") != std::string::npos) << content;
  }
}

TEST(Wire, TakesAReplyAtTheLimitAsCutShortWhateverItsStatus) {
  const Datum reply = parse_json(R"({"status": "completed", "output": [], "usage": {"output_tokens": 20}})");
  EXPECT_EQ(responses_wire({.max_output_tokens = 20}, "", {})->accept(reply).end, End::kCutShort);
  EXPECT_EQ(responses_wire({.max_output_tokens = 21}, "", {})->accept(reply).end, End::kComplete);
}

TEST(Complaint, IsSortedByWhatWouldHelp) {
  const auto kind = [](int status, const std::string& body) {
    const auto complaint = complaint_in({.status = status, .body = body}, json_or_null(body));
    return complaint ? std::optional(complaint->kind) : std::nullopt;
  };
  EXPECT_EQ(kind(200, R"({"error": null, "output": ["prompt is too long"]})"), std::nullopt);
  EXPECT_EQ(kind(200, R"({"error": {"code": 502}})"), Kind::kTransient);
  EXPECT_EQ(kind(200, R"({"error": {"code": "server_error"}})"), Kind::kTransient);
  EXPECT_EQ(kind(200, R"({"choices": [{"error": {"code": 402}}]})"), Kind::kLasting);
  EXPECT_EQ(kind(502, "<html>"), Kind::kTransient);
  EXPECT_EQ(kind(429, R"({"error": {"type": "insufficient_quota"}})"), Kind::kLasting);
  EXPECT_EQ(kind(429, R"({"error": {"message": "input token count a minute"}})"), Kind::kTransient);
  EXPECT_EQ(kind(400, R"([{"error": {"message": "The Input Token Count is over"}}])"), Kind::kOverflow);
  EXPECT_EQ(kind(500, R"({"error": {"type": "exceed_context_size_error"}})"), Kind::kOverflow);
  EXPECT_EQ(kind(413, ""), Kind::kOverflow);
  for (const std::string code : {"credit_balance_exhausted", "project_spend_limit_exceeded",
                                 "organization_usage_limit_exceeded", "enforced_spend_limit_reached"}) {
    EXPECT_EQ(kind(429, R"({"error": {"code": ")" + code + R"("}})"), Kind::kLasting);
    EXPECT_EQ(kind(429, R"({"error": {"details": {"error_code": ")" + code + R"("}}})"), Kind::kLasting);
  }
  EXPECT_EQ(kind(429, R"({"error": {"type": "rate_limit_error", "code": "slow_down"}})"), Kind::kTransient);
  EXPECT_EQ(kind(400, R"({"error": "the prompt is longer than the context length"})"), Kind::kOverflow);
  EXPECT_EQ(kind(500, R"({"error": {"message": "No user query found in messages."}})"), Kind::kOverflow);
}

// Whatever the sizes, no reply passes once a message was dropped, and none is refused with half the context free.
TEST(ContextWatch, NoticesEveryDroppedMessage) {
  test::Dice dice(2);
  for (uint64_t round = 0; round < test::rounds(300); ++round) {
    const uint64_t context = 4096 << dice.below(2);
    const uint64_t largest = 20 + dice.below(2000);
    ContextWatch watch(std::string(4000, 's'), "");
    std::vector<uint64_t> messages;
    for (uint64_t whole = 1000;;) {
      const uint64_t tokens = 1 + dice.below(largest);
      watch.add_message(dice.one_in(2) ? std::string(tokens, '7') : std::string(tokens * (3 + dice.below(3)), 'a'));
      messages.push_back(tokens);
      uint64_t read = whole += tokens;
      for (size_t at = 0; read > context; ++at) read -= messages[at];
      try {
        watch.check({.input = read, .output = 1}, true, context);
        ASSERT_EQ(read, whole);
      } catch (const Overflow&) {
        ASSERT_GT(whole, context / 2);
        break;
      }
    }
  }
}

TEST(ContextWatch, AllowsForToolsAndReasoningThatAreLeftOut) {
  ContextWatch watch("", std::string(4000, 't'));
  watch.check({.input = 1000}, true, std::nullopt);
  watch.add_reasoning(std::string(4000, 'r'));
  watch.check({.input = 2000}, true, std::nullopt);
  watch.check({.input = 10}, false, std::nullopt);
  watch.add_message(std::string(40'000, 'm'));
  EXPECT_THROW(watch.check({.input = 2048}, false, std::nullopt), Overflow);
}

}  // namespace
}  // namespace bimq::llm
