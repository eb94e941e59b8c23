#include <gmock/gmock.h>

#include "base/json.hpp"
#include "calls.hpp"
#include "geometry/figure.hpp"
#include "geometry/solid.hpp"
#include "policy/parse.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

using testing::HasSubstr;
using testing::Not;

View office(std::string_view policy) {
  return View(fixture_model("office.ifc"), std::make_shared<Policy>(parse_policy(std::string(policy), "p.toml", {})));
}

TEST(Section, OfATetrahedronShrinksWithTheSquare) {
  const std::array<geometry::Vec3, 4> p = {{{0, 0, 0}, {3, 0, 0}, {0, 4, 0}, {0, 0, 2}}};
  geometry::Mesh mesh;
  for (const auto& [a, b, c] : {std::array{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}})
    mesh.add_polygon(std::array{p.at(a), p.at(b), p.at(c)});
  EXPECT_NEAR(level_section(mesh, 0.5).area(), 6 * 0.75 * 0.75, 1e-12);
  EXPECT_TRUE(level_section(mesh, 2.5).empty());
  EXPECT_NEAR(shadow_hull(mesh).area(), 6, 1e-12);
  mesh.points[3].x += 3e-5;  // Faces need not meet exactly.
  EXPECT_NEAR(level_section(mesh, 0.5).area(), 6 * 0.75 * 0.75, 1e-3);
}

// The fixture's heights are multiples of 5 cm, so the sum over such layers is exact.
TEST(Section, LayersOfTheCutWallsAddUpToTheirVolume) {
  const View view(fixture_model("office.ifc"));
  double volume = 0;
  for (const ElementId wall : view.of_class("IfcWall")) {
    const geometry::Mesh mesh = world_mesh(view.body(wall));
    for (int layer = 0; layer < 200; ++layer) {
      const geometry::Figure section = level_section(mesh, 0.05 * (layer + 0.5));
      EXPECT_TRUE(section.strands.empty());
      volume += 0.05 * section.area();
    }
  }
  EXPECT_NEAR(volume, 140.969, 1e-6);
}

TEST(Plan, CitesRoomsAndMatchesAndKeepsTheDrawingOffThePage) {
  const View view(fixture_model("office.ifc"));
  const Datum page = reply(view, "plan storey='Level 3' type=IfcDoor", Audience::kAgent);
  EXPECT_EQ(to_json(page["summary"]), R"({"storey":"Level 3","rooms":8,"highlighted":7})");
  EXPECT_EQ(page["rows"].items()->size(), 15);
  EXPECT_THAT(to_json(page["rows"]), HasSubstr(R"("area_m2":15.58,)"));
  EXPECT_EQ(page["drawing"], reply(view, "plan storey='Level 3' type=IfcDoor limit=1")["drawing"]);
  EXPECT_NE(page["digest"].text(), reply(view, "plan storey='Level 3' type=IfcDoor height=0.5")["digest"].text());
}

TEST(Plan, FollowsARouteToItsStorey) {
  const Datum page = reply(View(fixture_model("office.ifc")), "plan from='Archive 303'");
  EXPECT_EQ(page["summary"]["storey"].text(), "Level 3");
  EXPECT_THAT(to_json(page["drawing"]), HasSubstr("Route from Archive 303 to exit"));
  EXPECT_THAT(to_json(page["notes"]), HasSubstr("part of the route"));
}

TEST(Plan, ShowsNothingThatIsWithheld) {
  const auto drawing = [](std::string_view policy) { return to_json(reply(office(policy), "plan")["drawing"]); };
  EXPECT_THAT(drawing("name='all'"), testing::AllOf(HasSubstr("Kitchen"), HasSubstr("m²"), HasSubstr("#cfe6f5")));
  EXPECT_THAT(drawing("[deny_properties]\nproperties=['*Area*']"), Not(HasSubstr("m²")));
  EXPECT_THAT(drawing("[deny_properties]\nproperties=['Name','LongName']"), Not(HasSubstr("Kitchen")));
  EXPECT_THAT(drawing("[allow_types]\ntypes=['IfcWall','IfcBuildingStorey']"), Not(HasSubstr("#cfe6f5")));
  EXPECT_EQ(reply_or_error(office("[deny_properties]\nproperties=['Geometry.*']"), "plan")["policy_denied"], true);
}

}  // namespace
}  // namespace bimq::test
