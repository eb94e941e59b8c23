#include "policy/parse.hpp"

#include <gmock/gmock.h>

#include "policy/rules.hpp"
#include "support/harness.hpp"

namespace bimq {
namespace {

Policy parse(std::string_view text) {
  const std::vector<std::string> primitives = {"model_summary", "spatial_tree", "elements_by_type",
                                               "elements_by_property"};
  return parse_policy(text, "/etc/bimq/team.toml", primitives);
}

TEST(PolicyFile, EveryRulesExampleIsValid) {
  std::string text;
  for (const Rule& rule : rules()) text += fmt::format("[{}]\r\n{}\r\n", rule.name, rule.example);
  const Policy policy = parse("\xEF\xBB\xBF" + text);
  EXPECT_EQ(policy.name, "team");
  EXPECT_EQ(policy.max_bytes, 536870912);
  EXPECT_EQ(policy.max_results, 200);
  EXPECT_TRUE(policy.allows_query("cite"));
  EXPECT_FALSE(policy.allows_query("element_detail"));
}

TEST(PolicyFile, ARelativeRootStartsAtThePolicysFolder) {
  EXPECT_THAT(parse("[allow_sources]\nroots = ['models', '/srv']").roots,
              testing::Optional(testing::ElementsAre("/etc/bimq/models", "/srv")));
}

TEST(PolicyFile, WhatIsNotUnderstoodIsAnErrorWithItsLine) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases = {
      {"", "team.toml:1: the policy is empty"},
      {"\n[deny_propertes]\nproperties = []",
       "team.toml:2: unknown table \"deny_propertes\". Did you mean: deny_properties"},
      {"[max_results]\nlimt = 3", "team.toml:2: unknown [max_results] key \"limt\". Did you mean: limit"},
      {"[max_results]\nlimit = '3'", "team.toml:2: limit must be a whole number"},
      {"[max_results]\nlimit = 0", "team.toml:2: limit must be 1 or more"},
      {"[allow_types]\ntypes = [\n'IfcWal']", "team.toml:3: unknown class \"IfcWal\". Did you mean: IfcWall"},
      {"[allow_types]\ntypes = 'IfcWall'", "team.toml:2: types must be a list"},
      {"[allow_types]\ntypes = ['IfcMaterial']", "IfcMaterial is not a class of elements"},
      {"[allow_types]", "team.toml:1: [allow_types] needs types"},
      {"[allow_queries]\nqueries = ['spatial_tre']", "Did you mean: spatial_tree"},
      {"[scope_storeys]\nnames = [2]", "team.toml:2: each item must be text"},
      {"[scope_storeys]\nnames = []\ninclude_unplaced = 'no'", "team.toml:3: include_unplaced must be true or false"},
      {"[deny_properties]\nproperties = ['.*Cost.*']", "looks like a regular expression"},
      {"deny_properties = ['*Cost*']", "team.toml:1: deny_properties must be a table"},
      {"[[deny_properties]]\nproperties = []", "must be a table"},
      {"name = 'x'\n[deny_properties\n", "team.toml:2: not valid TOML"},
  };
  for (const auto& [text, message] : cases) {
    try {
      parse(text);
      ADD_FAILURE() << "accepted: " << text;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr(message));
    }
  }
}

TEST(PolicyFile, RefusesAnyCharacterOutsideQuotes) {
  for (char32_t character = 0x80; character < 0x3100; character += character < 0x500 ? 1 : 97) {
    std::string letter;
    append_utf8(letter, character);
    EXPECT_THROW(parse("name = " + letter), Error);
    EXPECT_THROW(parse("Gr" + letter + "sse = 1"), Error);
  }
}

TEST(FieldRules, MatchSetAndNameOrTheBareNameAndDenyWins) {
  const FieldRules rules = parse(
                               "[deny_properties]\nproperties = ['unit_cost', 'Pset_Tender.*', "
                               "'Größe']\n[redact_properties]\nproperties = ['*.Owner', '*cost*']")
                               .fields;
  EXPECT_EQ(rules.of_field("Any", "Unit Cost"), Treatment::kDeny);
  EXPECT_EQ(rules.of_field("Any", "Lining.UnitCost"), Treatment::kDeny);
  EXPECT_EQ(rules.of_field("PSET TENDER", "Bidder"), Treatment::kDeny);
  EXPECT_EQ(rules.of_field("Any", "GRÖSSE"), Treatment::kDeny);
  EXPECT_EQ(rules.of_field("Any", "TotalCost"), Treatment::kRedact);
  EXPECT_EQ(rules.of_field("Asset", "Owner"), Treatment::kRedact);
  EXPECT_EQ(rules.of_field("Asset", "OwnerId"), Treatment::kShow);
}

}  // namespace
}  // namespace bimq
