// What holds for every primitive in the registry, tried on its own example.
#include <gmock/gmock.h>

#include "base/json.hpp"
#include "base/limits.hpp"
#include "calls.hpp"
#include "sources/ifc/synthetic.hpp"
#include "support/harness.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

std::string example_of(const Primitive& primitive) { return fmt::format("{} {}", primitive.name, primitive.example); }

View named(const std::string& name, const std::string& text) {
  return View(open_model(std::make_shared<MemoryBytes>(name, text)));
}

View synthetic(size_t elements) {
  std::string text;
  ifc::write_synthetic(elements, [&](std::string_view piece) { text += piece; });
  return named("synthetic.ifc", text);
}

TEST(Promises, EveryExampleFindsSomething) {
  const View view(fixture_model("office.ifc"));
  for (const Primitive& primitive : primitives()) {
    EXPECT_GT(reply(view, example_of(primitive))["total"].number(), 0) << primitive.name;
  }
}

TEST(Promises, AnAnswerDoesNotDependOnEarlierOnes) {
  const View warm(fixture_model("office.ifc"));
  for (const Primitive& primitive : primitives()) reply(warm, example_of(primitive));
  for (const Primitive& primitive : primitives()) {
    const View cold(fixture_model("office.ifc"));
    EXPECT_EQ(to_json(reply(cold, example_of(primitive))), to_json(reply(warm, example_of(primitive))));
  }
}

// Elements with the same layout are passed over once one of them lacks the field.
TEST(Promises, ARareValueIsFoundAmongManyElementsThatLackIt) {
  constexpr int kWalls = 300;
  std::string statements =
      "#1=IFCPROPERTYSINGLEVALUE('Common',$,IFCREAL(1.),$);#2=IFCPROPERTYSINGLEVALUE('Rare',$,IFCREAL(1.),$);"
      "#3=IFCPROPERTYSET(GUID,$,'A',$,(#1));#4=IFCPROPERTYSET(GUID,$,'A',$,(#2));#5=IFCPROPERTYSET(GUID,$,'B',$,(#2));"
      "#6=IFCPROPERTYSET(GUID,$,'A',$,(#1,#2));#7=IFCWALLTYPE(GUID,$,'T',$,$,(#4));"
      "#8=IFCRELDEFINESBYTYPE(GUID,$,$,$,(#1299),#7);";
  for (int wall = 0; wall < kWalls; ++wall) {
    statements += fmt::format("#{0}=IFCWALL(GUID);#{1}=IFCRELDEFINESBYPROPERTIES(GUID,$,$,$,(#{0}),#{2});", 1000 + wall,
                              2000 + wall, wall % 100 == 50 ? 6 - wall / 100 : 3);
  }
  const View view(inline_model(statements));
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(reply(view, "breakdown type=IfcWall quantity=Rare")["summary"]["sum"].number(), 4);
    EXPECT_EQ(reply(view, "breakdown type=IfcWall quantity=A.Rare")["summary"]["sum"].number(), 3);
    EXPECT_EQ(reply(view, "breakdown type=IfcWall quantity=B.Rare")["summary"]["sum"].number(), 1);
  }
}

TEST(Promises, TheDigestIgnoresFileNamePageAndAudience) {
  const View first = named("a.ifc", fixture_text("office.ifc"));
  const View second = named("other name.ifc", fixture_text("office.ifc"));
  for (const Primitive& primitive : primitives()) {
    EXPECT_EQ(reply(first, example_of(primitive))["digest"].text(),
              reply(second, example_of(primitive) + " limit=1 offset=1", Audience::kAgent)["digest"].text())
        << primitive.name;
  }
}

TEST(Promises, TheDigestCoversRowsPastThePage) {
  std::string text = fixture_text("office.ifc");
  const View before = named("a.ifc", text);
  const View after = named("a.ifc", text.replace(text.find("Door-301"), 8, "Door-399"));
  const Datum old_page = reply(before, "elements_by_type limit=1");
  const Datum new_page = reply(after, "elements_by_type limit=1");
  EXPECT_EQ(to_json(old_page["rows"]), to_json(new_page["rows"]));
  EXPECT_NE(old_page["digest"].text(), new_page["digest"].text());
}

TEST(Promises, ThreadsChangeNothing) {
  const auto answers = [](size_t threads) {
    const ThreadCount count(threads);
    const View view = synthetic(5000);
    return to_json(reply(view, "quantity_rollup quantity=NetVolume group_by=FireRating,storey")) +
           to_json(reply(view, "elements_by_property property=FireRating value=EI60 limit=5000"));
  };
  EXPECT_EQ(answers(1), answers(5));
}

TEST(Promises, AnAgentsPagesFitAndAddUpToTheWhole) {
  const View view = synthetic(700);
  Datum::List rows;
  for (bool more = true; more;) {
    const Datum page = reply(view, fmt::format("elements_by_type offset={}", rows.size()), Audience::kAgent);
    ASSERT_LE(to_json(page).size(), limits::kAgentPageBytes);
    ASSERT_FALSE(page["rows"].items()->empty());
    rows.insert(rows.end(), page["rows"].items()->begin(), page["rows"].items()->end());
    more = *page["truncated"].boolean();
  }
  EXPECT_EQ(to_json(rows), to_json(reply(view, "elements_by_type limit=1000")["rows"]));
}

TEST(Promises, AnAgentCanPageThroughANestedList) {
  std::string statements = "#1=IFCWALL(GUID);#2=IFCRELDEFINESBYPROPERTIES(GUID,$,$,$,(#1),#3);\n";
  std::string members = "#4";
  for (int ref = 5; ref < 900; ++ref) {
    statements += fmt::format("#{0}=IFCPROPERTYSINGLEVALUE('P{0}',$,IFCINTEGER({0}),$);\n", ref);
    members += fmt::format(",#{}", ref);
  }
  statements += fmt::format("#4=IFCPROPERTYSINGLEVALUE('Long',$,IFCTEXT('{}'),$);", std::string(50'000, 'x'));
  const View view(inline_model(statements + fmt::format("#3=IFCPROPERTYSET(GUID,$,'Set',$,({}));", members)));
  size_t seen = 0;
  while (true) {
    const Datum page = reply(view, fmt::format("element_detail ids=#1 resume=properties:{}", seen), Audience::kAgent);
    ASSERT_LE(to_json(page).size(), limits::kAgentPageBytes);
    seen += page["rows"].items()->front()["properties"].items()->size();
    if (!*page["truncated"].boolean()) break;
    ASSERT_THAT(page["more"].text(), testing::HasSubstr(fmt::format("resume=properties:{}.", seen)));
  }
  EXPECT_EQ(seen, 896);
}

}  // namespace
}  // namespace bimq::test
