#include <gmock/gmock.h>

#include <fstream>

#include "base/json.hpp"
#include "base/text.hpp"
#include "calls.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

struct Recipe {
  std::string title;
  std::string call;
};

// A call is an indented line, or a fenced SQL statement.
std::vector<Recipe> read_recipes() {
  std::ifstream page(BIMQ_TESTS_DIR "/../docs/recipes.md");
  std::vector<Recipe> recipes;
  bool in_sql = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("## ")) {
      recipes.push_back({.title = line.substr(3)});
    } else if (line.starts_with("```")) {
      in_sql = !in_sql;
      recipes.back().call += in_sql ? "sql query=`" : "`";
    } else if (in_sql || line.starts_with("    ")) {
      recipes.back().call.append(trim(line)).append(" ");
    }
  }
  return recipes;
}

TEST(Recipes, EachIsFoundByItsTitleAndAnswers) {
  const View view(fixture_model("office.ifc"));
  const std::vector<Recipe> recipes = read_recipes();
  ASSERT_FALSE(recipes.empty());
  for (const auto& [title, call] : recipes) {
    const Datum answer = reply_or_error(view, call);
    EXPECT_GT(answer["total"].number(), 0) << title << ": " << to_json(answer);
    EXPECT_THAT(to_json(answer["notes"]), testing::Not(testing::HasSubstr("No data recorded"))) << title;
    EXPECT_EQ(reply(view, fmt::format("docs query=`{}`", title))["rows"].items()->at(0)["name"].text(), title);
  }
}

TEST(Recipes, TheWindowToWallRatioNeedsNoStoredQuantities) {
  const std::vector<Recipe> recipes = read_recipes();
  const auto ratio = std::ranges::find(recipes, "A ratio of two totals: window to wall area", &Recipe::title);
  ASSERT_NE(ratio, recipes.end());
  const Datum answer = reply(View(fixture_model("clinic.gbxml")), ratio->call);
  EXPECT_NEAR(answer["rows"].items()->at(0)["ratio"].number().value_or(0), 14.4 / 240, 1e-6);
}

}  // namespace
}  // namespace bimq::test
