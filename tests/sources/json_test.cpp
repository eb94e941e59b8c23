#include "base/json.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "sources/json/encoding.hpp"
#include "sources/json/node.hpp"
#include "support/dice.hpp"

namespace bimq::test {
namespace {

using testing::HasSubstr;

std::string random_string(Dice& dice) {
  const std::vector<std::string> pieces = {"a", "word ", "\\\"", "\\\\",    "]", "}",
                                           "{", "[",     ",",    "\\u00e9", "é", "\\n"};
  std::string text = "\"";
  for (size_t left = dice.below(dice.one_in(8) ? 90 : 5); left > 0; --left) text += dice.pick(pieces);
  return text + "\"";
}

std::string random_json(Dice& dice, int depth) {
  const auto blank = [&]() -> std::string {
    if (dice.one_in(30)) return std::string(9000, ' ') + "\n";
    return dice.one_in(3) ? "\r\n\t" : "";
  };
  if (depth == 0 || dice.one_in(9)) {
    const std::vector<std::string> plain = {"true", "false", "null", "-1.5e-3", "0.25"};
    return dice.one_in(2) ? random_string(dice) : dice.pick(plain);
  }
  const bool is_object = dice.one_in(2);
  std::string text = (is_object ? "{" : "[") + blank();
  for (size_t at = 0, count = dice.below(12); at < count; ++at) {
    if (at > 0) text += "," + blank();
    if (is_object) text += fmt::format("\"{}{}{}:", at, random_string(dice).substr(1), blank());
    text += random_json(dice, depth - 1);
    text += blank();
  }
  return text + (is_object ? "}" : "]");
}

// Also holds the line and extent of some of the values against the text.
Datum walked(const json::Node& node, const Bytes& file, std::string_view text, Dice& dice) {
  const uint64_t line = node.line();
  Datum made = node.is_object() ? Datum::object() : Datum(Datum::List());
  Datum::List items;
  node.for_each([&](std::string_view key, const json::Node& part) {
    Datum inner = walked(part, file, text, dice);
    if (node.is_object()) made.add(key, inner);
    items.push_back(std::move(inner));
  });
  if (node.is_array()) made = items;
  if (const json::Value* whole = node.whole(); !node.is_array() && !node.is_object()) {
    made = whole->number() ? Datum(whole->number()) : Datum(whole->boolean());
    if (whole->is_string()) made = whole->text();
  }
  if (const Extent extent = node.extent(); node.whole() == nullptr || dice.one_in(100)) {
    EXPECT_EQ(line, 1 + std::ranges::count(text.substr(0, extent.offset), '\n'));
    EXPECT_EQ(parse_json(text.substr(extent.offset, extent.length)), made);
    EXPECT_EQ(json::Tree().load(file, extent).size(), items.size());
  }
  return made;
}

std::string error_in(const std::string& text) {
  const MemoryBytes file("f.json", text);
  try {
    json::Walker walker(file);
    walker.read();
    walker.finish();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(Json, WalksAsAnotherParserReads) {
  size_t longest = 0;
  for (uint64_t seed = 0; seed < rounds(10) && !HasFailure(); ++seed) {
    Dice dice(seed);
    const std::string text = random_json(dice, 4);
    const MemoryBytes file("f.json", text);
    json::Walker walker(file);
    walked(json::Node(walker), file, text, dice);
    EXPECT_EQ(walker.offset(), text.size());
    longest = std::max(longest, text.size());
  }
  EXPECT_GT(longest, 400'000) << "no value spanned several blocks";
}

TEST(Json, RefusesWhatAnotherParserRefuses) {
  for (uint64_t seed = 0; seed < rounds(1000); ++seed) {
    Dice dice(seed);
    std::string text = "[" + random_json(dice, 2) + "]";
    const std::vector<std::string> damage = {"", "\"", ",", ":", "]", "}", "[", "{", "x", " ", "1", "\\"};
    const size_t at = dice.below(text.size());
    text.replace(at, dice.below(2), dice.pick(damage));
    if (error_in(text).empty()) {
      EXPECT_NO_THROW(parse_json(text)) << text;
    } else {
      EXPECT_THROW(parse_json(text), Error) << text;
    }
  }
}

TEST(Json, ErrorsHaveTheirLine) {
  EXPECT_THAT(error_in("[1,\n{\"a\":\n tru}]"), HasSubstr("f.json:3: not valid JSON"));
  EXPECT_THAT(error_in("[1,\n\"\xE9\"]"), HasSubstr("f.json:2: this is not UTF-8"));
  EXPECT_THAT(error_in("[\n\"a,\n\"b\"]"), HasSubstr("f.json:2: not valid JSON"));
  EXPECT_THAT(error_in("[[1,\n2,\n3"), HasSubstr("f.json:3: the file is truncated"));
  EXPECT_THAT(error_in(std::string(300, '[') + std::string(300, ']')), HasSubstr("nested more than 256"));
}

TEST(Json, ReadsLinesOfIdAndValueInUtf16) {
  std::string wide = "\xFF\xFE";
  for (const char c : std::string_view("a\t{\"n\":1}\r\nb\t{\"n\":2}\r\n")) wide += {c, '\0'};
  const auto file = json::as_utf8(std::make_shared<MemoryBytes>("f.json", wide));
  std::string read;
  for (json::Walker walker(*file); walker.peek() != '\0';) {
    read += walker.read_until('\t');
    const json::Value& number = walker.read()["n"];
    read += fmt::format("={} on {};", number.written(), walker.line_of(number));
  }
  EXPECT_EQ(read, "a=1 on 1;b=2 on 2;");
}

}  // namespace
}  // namespace bimq::test
