#include <gmock/gmock.h>

#include <cmath>

#include "base/base64.hpp"
#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/sha256.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "support/harness.hpp"

namespace bimq {
namespace {

using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

std::string quantity(std::string_view text) {
  const std::optional<Quantity> found = parse_quantity(text);
  return found ? fmt::format("{} {}", found->value, found->unit) : "none";
}

TEST(Numbers, AreTheWholeTextOrNothing) {
  EXPECT_EQ(parse_real("+1.5e3"), 1500);
  EXPECT_EQ(parse_integer("-9223372036854775808"), INT64_MIN);
  EXPECT_EQ(parse_unsigned("18446744073709551615"), UINT64_MAX);
  for (const char* text : {"", "+", "+-1", " 1", "1 ", "1,5", "nan", "inf", "1e999", "0x10"}) {
    EXPECT_EQ(parse_real(text), std::nullopt) << text;
  }
  EXPECT_EQ(parse_integer("9223372036854775808"), std::nullopt);
  EXPECT_EQ(parse_integer("1.0"), std::nullopt);
  EXPECT_EQ(parse_unsigned("-1"), std::nullopt);
}

TEST(Numbers, RoundingLosesTheNoiseOfAChangeOfUnit) {
  EXPECT_EQ(format_real(round_stored(0.1 + 0.2)), "0.3");
  EXPECT_EQ(round_stored(70 * 0.3048 * 0.3048), 6.5032128);
  EXPECT_EQ(round_significant(-1234567.0, 3), -1230000);
  EXPECT_EQ(round_significant(9.9999999, 6), 10);
  EXPECT_EQ(round_significant(1.23456789e-200, 6), 1.23457e-200);
  EXPECT_FALSE(std::signbit(round_stored(-0.0)));
}

TEST(Units, AUsersQuantityBecomesSi) {
  EXPECT_EQ(quantity("0.9"), "0.9 ");
  EXPECT_EQ(quantity("900mm"), "0.9 m");
  EXPECT_EQ(quantity(" 3 ft "), "0.9144 m");
  EXPECT_EQ(quantity("100ft²"), "9.290304 m2");
  EXPECT_EQ(quantity("2min"), "120 s");
  EXPECT_EQ(quantity("21degC"), "294.15 K");
  EXPECT_EQ(quantity("32°F"), "273.15 K");
  EXPECT_EQ(quantity("3600 m3/h"), "1 m3/s");
  for (const char* text : {"", "mm", "EI60", "3 parsecs"}) EXPECT_EQ(quantity(text), "none") << text;
}

TEST(Text, SplitsAndJoins) {
  EXPECT_THAT(split(" a, b c ,,d,", ','), ElementsAre("a", "b c", "d"));
  const std::vector<std::string> pieces = {"a", "b", "c"};
  EXPECT_EQ(join_some(pieces, 3), "a, b, c");
  EXPECT_EQ(join_some(pieces, 1), "a and 2 more");
  EXPECT_EQ(counted(1, "door") + counted(0, "door"), "1 door0 doors");
}

TEST(Text, NamesMatchRegardlessOfCaseSpacingAndComposition) {
  EXPECT_EQ(fold_case("GRÖSSE"), fold_case("Größe"));
  EXPECT_EQ(fold_case("e\u0301"), fold_case("É"));
  EXPECT_EQ(name_key("Fire_Rating"), "firerating");
  EXPECT_EQ(name_key("Fire\u00A0Rating"), "firerating");
  EXPECT_EQ(fold_case("A\xFF"), "a\xFF");
}

TEST(Text, WildcardsStandForAnyRun) {
  EXPECT_TRUE(matches_wildcards("*", ""));
  EXPECT_TRUE(matches_wildcards("*cost*", "unitcost"));
  EXPECT_TRUE(matches_wildcards("a*b*b", "abab"));
  EXPECT_FALSE(matches_wildcards("ab*ba", "aba"));
  EXPECT_FALSE(matches_wildcards("cost", "costs"));
}

TEST(Text, KnowsWellFormedUtf8) {
  EXPECT_TRUE(is_utf8("aé北\U0001F3E0"));
  for (const char* text : {"\xC3", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\x80"}) EXPECT_FALSE(is_utf8(text));
  EXPECT_EQ(utf8_prefix("a北", 3), "a");
  EXPECT_EQ(display_width("e\u0301北"), 3);
}

TEST(Text, NothingPrintableActsOnATerminal) {
  EXPECT_EQ(printable("é\x1B[2J\n\u009B\xFF"), R"(é\u001b[2J\n\u009b\xff)");
  std::string override_direction;
  append_utf8(override_direction, 0x202E);
  EXPECT_EQ(printable(override_direction), R"(\u202e)");
}

TEST(Json, KeepsOrderAndKinds) {
  const std::string text = R"({"z":[1,-2.75,true,null],"a":{"é\"\\\n":9007199254740993},"":[]})";
  EXPECT_EQ(to_json(parse_json(text)), text);
  EXPECT_EQ(parse_json(R"("\ud83c\udfe0")").text(), "\U0001F3E0");
  EXPECT_EQ(to_json(NAN), "null");
  EXPECT_TRUE(is_utf8(to_json("caf\xE9")));
}

TEST(Json, RefusesAnythingButOneValue) {
  for (const std::string& text : std::vector<std::string>{"", "{", "1 2", "[1,]", "'a'", std::string(100'000, '[')}) {
    EXPECT_THAT(error_of([&] { parse_json(text); }), HasSubstr("not valid JSON"));
  }
}

TEST(Datum, HasATotalOrder) {
  const Datum rising = parse_json(R"([false,true,-1,0.5,2,"B","a","é",[],[1],[1,0],{"a":1},null])");
  const Datum::List& items = *rising.items();
  for (size_t a = 0; a < items.size(); ++a) {
    for (size_t b = 0; b < items.size(); ++b) EXPECT_EQ(compare(items[a], items[b]) < 0, a < b) << a << " " << b;
  }
  EXPECT_TRUE(Datum(2) == Datum(2.0));
}

TEST(Datum, ReplacesAMemberInPlace) {
  const Datum object = Datum::object().set("a", 1).set("b", parse_json("[2,3]")).set("c", {}).set("a", "x");
  EXPECT_EQ(plain_text(object), "a=x, b=(2, 3)");
  EXPECT_TRUE(object["absent"]["deeper"].is_null());
}

TEST(Sha256, GivesThePublishedDigests) {
  EXPECT_EQ(sha256(""), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Base64, ReadsOnlyWhatItWrites) {
  for (const auto& [bytes, code] : {std::pair("", ""), {"f", "Zg=="}, {"fo", "Zm8="}, {"\xFB\xFF\xFE", "+//+"}}) {
    EXPECT_EQ(to_base64(bytes), code);
    EXPECT_EQ(from_base64(code), bytes);
  }
  for (const char* code : {"Zg", "Zg=", "Z===", "====", "Zm9v====", "Zg==Zg==", "Zm 8", "-__-"})
    EXPECT_EQ(from_base64(code), std::nullopt) << code;
}

TEST(Suggestions, AreNearAndBestFirst) {
  const std::vector<std::string> known = {"storey", "type", "Pset_DoorCommon.FireRating"};
  EXPECT_THAT(nearest("story", known), ElementsAre("storey"));
  EXPECT_THAT(nearest("tpye", known), ElementsAre("type"));
  EXPECT_THAT(nearest("fire ratng", known), ElementsAre("Pset_DoorCommon.FireRating"));
  EXPECT_EQ(error_of([&] { fail_unknown("parameter", "story", known, "a.toml:3"); }, ErrorKind::kUsage),
            "a.toml:3: unknown parameter \"story\". Did you mean: storey?");
  EXPECT_THAT(error_of([&] { fail_unknown("parameter", "zzz", known); }, ErrorKind::kUsage),
              HasSubstr("choose from: storey, type"));
}

}  // namespace
}  // namespace bimq
