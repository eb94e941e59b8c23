#include "agent/grounding.hpp"

#include <gmock/gmock.h>

#include "base/file.hpp"
#include "base/json.hpp"
#include "sources/open.hpp"
#include "support/dice.hpp"

namespace bimq::agent {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const View& office() {
  static const View kView(open_model(File::open(BIMQ_FIXTURES "/office.ifc")));
  return kView;
}

// Has seen only what it is told to call.
class Witness {
 public:
  Witness& call(const std::string& tool, std::string_view arguments) {
    const llm::Call call{.name = tool, .arguments = parse_json(arguments)};
    const Finding finding = explorer_.run({&call, 1}).front();
    EXPECT_FALSE(finding.failed()) << finding.text;
    evidence_.add(finding);
    return *this;
  }
  Witness& sql(std::string_view query) { return call("sql", to_json(Datum::object().set("query", query))); }
  Witness& lua(std::string_view code) { return call("run", to_json(Datum::object().set("code", code))); }
  Witness& told(std::string_view question) {
    evidence_.add_question(question);
    return *this;
  }

  [[nodiscard]] Grounding check(std::string_view answer) const { return ground(answer, evidence_, office()); }
  [[nodiscard]] std::vector<std::string> doubts(std::string_view answer) const {
    std::vector<std::string> texts;
    for (const Datum& claim : check(answer).unsupported) texts.emplace_back(claim["text"].text());
    return texts;
  }

 private:
  Explorer explorer_{office(), {}};
  Evidence evidence_;
};

TEST(Grounding, AllowsRoundingAndOtherUnits) {
  Witness witness;
  witness.told("1234.567 0.9 2.1 0.3548 294.15 1.5708 2500000");
  for (const char* answer : {"1234.567",
                             "1234.57 m2",
                             "1,234.6 m²",
                             "1.234,57 m³",
                             "1 234,6 m2",
                             "1\u202F235 m2",
                             "1'235",
                             "about 1200",
                             "1.2k",
                             "**1235** square metres",
                             "900 mm",
                             "90cm",
                             "900 x 2100 mm",
                             "900x2100mm",
                             "2.95 ft",
                             "35.4 inches",
                             "35.5%",
                             "35 percent",
                             "21 °C",
                             "90°",
                             "90 degrees",
                             "2.5 million",
                             "2.5e6",
                             "13,289 sq ft",
                             "-0.9",
                             "0,9",
                             "| Width (mm) |\n|---|\n| 900 |"}) {
    EXPECT_THAT(witness.doubts(answer), IsEmpty()) << answer;
  }
  for (const char* answer : {"1234.5", "1236", "1,243.6 m2", "about 1000", "1235 doors", "900", "900 doors of 0.9 mm",
                             "950 mm", "2", "two doors", "36.5%", "EI90", "4 million", "21 m", "1,2,3"}) {
    EXPECT_THAT(witness.doubts(answer), testing::Not(IsEmpty())) << answer;
  }
}

TEST(Grounding, TakesAnyNumberRoundedAndNoneThatIsOffByItsLastDigit) {
  test::Dice dice(6);
  for (int round = 0; round < 300; ++round) {
    const double value = 30 + (static_cast<double>(dice.below(90'000'000)) / 10'000);
    const int digits = 1 + static_cast<int>(dice.below(2));
    Witness witness;
    witness.told(fmt::format("{:.4f}", value));
    EXPECT_THAT(witness.doubts(fmt::format("It is {:.{}f} m2.", value, digits)), IsEmpty()) << value;
    const double off = value + (digits == 1 ? 0.11 : 0.011);
    EXPECT_THAT(witness.doubts(fmt::format("It is {:.{}f} m2.", off, digits)), testing::SizeIs(1)) << value;
  }
}

TEST(Grounding, ReadsNoNumberInListMarksUnitsOrClassNames) {
  EXPECT_THAT(
      Witness().doubts("1. A wall, in m2\n2. A door, in W/m2K\n3) IfcBuildingElementPart\n\n| 1 | a |\n| 2 | b |"),
      IsEmpty());
  EXPECT_THAT(Witness().doubts("17. A wall"), ElementsAre("17"));
}

TEST(Grounding, CitesIdsThatResolveAndDoubtsTheRest) {
  const Grounding found =
      Witness().check(R"(See `0XBbD$nZDLuRru91_CQ_xe`, 0XBbD\$nZDLuRru91\_CQ\_xe and office.ifc:1269.)");
  EXPECT_TRUE(found.holds());
  ASSERT_EQ(found.citations.size(), 1);
  EXPECT_EQ(found.citations[0]["line"], Datum(1269));
  for (const char* id : {"0XBbD$nZDLuRru91_CQ_xf", "0XBbD$nZDLuRru91", "XXBbD$nZDLuRru91_CQ_x1",
                         "0000000000000000000000", "#999999", "6f9619ff-8b86-d011-b42d-00c04fc964ff"}) {
    EXPECT_THAT(Witness().doubts(fmt::format("It is {}.", id)), ElementsAre(id));
  }
  EXPECT_THAT(Witness().doubts("At office.ifc:77."), ElementsAre("77"));
}

TEST(Grounding, AnIdThatACallEchoesIsStillUnknown) {
  EXPECT_THAT(Witness().sql("SELECT '1AbCdEfGhIjKlMnOpQrStU' FROM elements LIMIT 1").doubts("1AbCdEfGhIjKlMnOpQrStU"),
              testing::SizeIs(1));
}

TEST(Grounding, AnEchoIsNoEvidence) {
  for (const char* query :
       {"SELECT 42", "SELECT 6 * 7", "SELECT '42 doors'", "SELECT 42.0 AS n FROM elements LIMIT 1",
        "SELECT count(*) AS \"42\" FROM elements", "WITH t(n) AS (VALUES (42)) SELECT n FROM t",
        "SELECT 42 FROM elements WHERE line > 42 LIMIT 1", "SELECT max(42, 3) FROM elements LIMIT 2"}) {
    EXPECT_THAT(Witness().sql(query).doubts("There are 42."), ElementsAre("42")) << query;
  }
  for (const char* code :
       {"42", "print(42)", "return {n = 42}", "return 40 + 2", "bim.select('IfcDoor') print('42')"}) {
    EXPECT_THAT(Witness().lua(code).doubts("There are 42."), ElementsAre("42")) << code;
  }
  EXPECT_THAT(Witness().lua("n = 42; bim.select('IfcDoor')").lua("n").doubts("42"), ElementsAre("42"));
  EXPECT_THAT(Witness().call("search", R"({"words": "4242"})").doubts("4242"), ElementsAre("4242"));
  EXPECT_THAT(Witness().call("docs", R"({"query": "script sandbox limits"})").doubts("256"), ElementsAre("256"));
}

TEST(Grounding, AFindingThatEqualsALiteralByChanceCounts) {
  EXPECT_THAT(
      Witness().sql("SELECT count(*) FROM elements WHERE type = 'IfcDoor' AND line > 21 LIMIT 21").doubts("21 doors"),
      IsEmpty());
  EXPECT_THAT(Witness()
                  .lua("local n = 0 for _, d in ipairs(bim.select('IfcRamp')) do n = n + 1 end return n")
                  .doubts("0 ramps"),
              IsEmpty());
  EXPECT_THAT(Witness().call("elements_by_type", R"({"type": "IfcDoor", "limit": 21})").doubts("21 doors"), IsEmpty());
}

TEST(Grounding, TheSummarySupportsOnlyItsOwnCountOfAClass) {
  Witness witness;
  witness.call("model_summary", "{}");
  EXPECT_THAT(witness.doubts("21 doors, 8 spaces, three storeys, 3 floors, 185 elements; on Level 3 doors are wide"),
              IsEmpty());
  EXPECT_THAT(witness.doubts("8 doors, 6 of the windows, four fire doors"), ElementsAre("8", "6", "four"));
  witness.call("breakdown", R"({"type": "IfcDoor", "group_by": "storey_name"})");
  EXPECT_THAT(witness.doubts("7 doors"), IsEmpty());
}

TEST(Grounding, ALineNumberSupportsNoCount) {
  Witness witness;
  witness.call("elements_by_type", R"({"type": "IfcDoor"})");
  EXPECT_THAT(witness.doubts("1269 doors"), ElementsAre("1269"));
  EXPECT_THAT(witness.doubts("line 1269"), IsEmpty());
}

TEST(Grounding, SumsOnKnownOrAssumedNumbersCount) {
  Witness witness;
  witness.call("breakdown", R"({"type": "IfcWall", "quantity": "NetVolume"})").sql("SELECT 140.969 * 2400");
  EXPECT_THAT(witness.doubts("338.3 t at 2400 kg/m3"), ElementsAre("338.3", "2400"));
  for (const char* declared : {"Assumption: 2400 kg/m3", "- **Assumption:** 2,400", "## Assumptions\n1. a\n2. 2400"}) {
    EXPECT_THAT(witness.doubts(fmt::format("338.3 t at 2400 kg/m3\n{}", declared)), IsEmpty()) << declared;
  }
  EXPECT_THAT(witness.doubts("Assumptions:\n- none\nSo 2400."), ElementsAre("2400"));
}

}  // namespace
}  // namespace bimq::agent
