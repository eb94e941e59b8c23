// Each kind of shape against its closed form, in metres and again in millimetres.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "base/numbers.hpp"
#include "support/dice.hpp"
#include "support/models.hpp"

namespace bimq::test {
namespace {

using geometry::Measures;
using geometry::Status;
using std::numbers::pi;

// The item is #100. A length is written <2.5>, and is scaled to the unit.
std::string model_text(std::string_view item, double scale, std::string_view more = "") {
  const std::string text = fmt::format(R"(#1=IFCPROJECT(GUID,$,$,$,$,$,$,$,#2);#2=IFCUNITASSIGNMENT((#3));
    #3=IFCSIUNIT(*,.LENGTHUNIT.,{},.METRE.);#4=IFCMEMBER(GUID,$,$,$,$,$,#5);#5=IFCPRODUCTDEFINITIONSHAPE($,$,(#6));
    #6=IFCSHAPEREPRESENTATION($,'Body',$,(#100));#10=IFCCARTESIANPOINT((0.,0.,0.));#11=IFCAXIS2PLACEMENT3D(#10,$,$);
    #12=IFCDIRECTION((0.,0.,1.));#13=IFCDIRECTION((0.,1.,0.));#14=IFCDIRECTION((1.,0.,0.));
    #15=IFCRECTANGLEPROFILEDEF(.AREA.,$,$,<2>,<1>);#16=IFCEXTRUDEDAREASOLID(#15,$,#12,<3>);
    #17=IFCCARTESIANPOINT((0.,0.,<1>));#18=IFCAXIS2PLACEMENT3D(#17,$,$);#19=IFCPLANE(#18);{}{})",
                                       scale == 1 ? "$" : ".MILLI.", item, more);
  std::string scaled;
  size_t done = 0;
  for (size_t open = text.find('<'); open != std::string::npos; open = text.find('<', done)) {
    const size_t close = text.find('>', open);
    scaled += fmt::format("{}{:.6f}", text.substr(done, open - done),
                          scale * parse_real(text.substr(open + 1, close - open - 1)).value_or(NAN));
    done = close + 1;
  }
  return scaled + text.substr(done);
}

Measures measured(std::string_view item, double scale = 1, std::string_view more = "") {
  const auto model = inline_model(model_text(item, scale, more), "IFC4X3_ADD2");
  Measures measures = model->measures(id_of(*model, 4));
  measures.quality.reason = {};  // It would not outlive the model.
  return measures;
}

struct Known {
  std::string name;
  std::string item;
  double volume;
  Status status = Status::kExact;
};

std::string extruded(std::string_view profile) {
  return fmt::format("#100=IFCEXTRUDEDAREASOLID(#99,$,#12,<1>);#99={};", profile);
}

std::string arc(std::string_view from, std::string_view to) {
  return fmt::format(
      "IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#98);#97=IFCCIRCLE(#11,<1>);"
      "#98=IFCTRIMMEDCURVE(#97,(IFCPARAMETERVALUE({})),(IFCPARAMETERVALUE({})),.T.,.PARAMETER.)",
      from, to);
}

// What one right-angled fillet of radius 0.1 adds or takes.
constexpr double kFillet = 0.01 * (1 - (pi / 4));

std::vector<Known> known_profiles() {
  return {
      {"circle", extruded("IFCCIRCLEPROFILEDEF(.AREA.,$,$,<2>)"), 4 * pi},
      {"tube", extruded("IFCCIRCLEHOLLOWPROFILEDEF(.AREA.,$,$,<2>,<1>)"), 3 * pi},
      {"ellipse", extruded("IFCELLIPSEPROFILEDEF(.AREA.,$,$,<2>,<1>)"), 2 * pi, Status::kApproximate},
      {"rounded", extruded("IFCROUNDEDRECTANGLEPROFILEDEF(.AREA.,$,$,<2>,<1>,<0.1>)"), 2 - (4 * kFillet)},
      {"box", extruded("IFCRECTANGLEHOLLOWPROFILEDEF(.AREA.,$,$,<2>,<1>,<0.1>,$,$)"), 0.56},
      {"I", extruded("IFCISHAPEPROFILEDEF(.AREA.,$,$,<1>,<2>,<0.1>,<0.2>,<0.1>)"), 0.56 + (4 * kFillet)},
      {"asymmetric", extruded("IFCASYMMETRICISHAPEPROFILEDEF(.AREA.,$,$,<1>,<2>,<0.1>,<0.2>,$,<0.5>)"), 0.46},
      {"L", extruded("IFCLSHAPEPROFILEDEF(.AREA.,$,$,<2>,<1>,<0.2>,<0.1>,<0.1>)"), 0.56 - kFillet},
      {"T", extruded("IFCTSHAPEPROFILEDEF(.AREA.,$,$,<2>,<1>,<0.1>,<0.2>)"), 0.38},
      {"U", extruded("IFCUSHAPEPROFILEDEF(.AREA.,$,$,<2>,<1>,<0.1>,<0.2>)"), 0.56},
      {"Z", extruded("IFCZSHAPEPROFILEDEF(.AREA.,$,$,<2>,<1>,<0.1>,<0.2>)"), 0.56},
      {"C", extruded("IFCCSHAPEPROFILEDEF(.AREA.,$,$,<2>,<1>,<0.1>,<0.3>)"), 0.42},
      {"trapezium", extruded("IFCTRAPEZIUMPROFILEDEF(.AREA.,$,$,<3>,<1>,<2>,<0.5>)"), 4},
      {"mirrored", extruded("IFCMIRROREDPROFILEDEF(.AREA.,$,#15,*,$)"), 2},
      {"composite",
       extruded("IFCCOMPOSITEPROFILEDEF(.AREA.,$,(#15,#98),$);#98=IFCDERIVEDPROFILEDEF(.AREA.,$,#15,#97,$);"
                "#97=IFCCARTESIANTRANSFORMATIONOPERATOR2D($,$,#96,2.);#96=IFCCARTESIANPOINT((<9>,0.))"),
       10},
      {"indexed",
       extruded("IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#98);#97=IFCCARTESIANPOINTLIST2D(((<-1>,0.),(0.,<1>),(<1>,0.)));"
                "#98=IFCINDEXEDPOLYCURVE(#97,(IFCARCINDEX((1,2,3)),IFCLINEINDEX((3,1))),$)"),
       pi / 2},
      {"trimmed",
       extruded(
           "IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#98);#98=IFCCOMPOSITECURVE((#97),.F.);#95=IFCCIRCLE(#11,<1>);"
           "#97=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#96);"
           "#96=IFCTRIMMEDCURVE(#95,(IFCPARAMETERVALUE(0.)),(IFCPARAMETERVALUE(1.5707963267949)),.F.,.PARAMETER.)"),
       (3 * pi / 4) + 0.5},
      {"degrees, undeclared", extruded(arc("5.", "185.")), pi / 2},
      {"full turn, rounded up", extruded(arc("0.", "6.2832")), pi},
      {"spline",
       extruded("IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#98);#97=IFCCARTESIANPOINT((<1>,<2>));#96=IFCCARTESIANPOINT((<2>"
                ",0.));"
                "#98=IFCBSPLINECURVEWITHKNOTS(2,(#10,#97,#96),$,$,$,(3,3),(0.,1.),$)"),
       4.0 / 3, Status::kApproximate},
  };
}

std::vector<Known> known_solids() {
  const std::string bend = "#99=IFCPOLYLINE((#10,#17,#98));#98=IFCCARTESIANPOINT((<2>,0.,<1>));";
  const std::string tetrahedron = "#99=IFCCARTESIANPOINTLIST3D(((0.,0.,0.),(<1>,0.,0.),(0.,<2>,0.),(0.,0.,<3>)));";
  return {
      {"sheared", "#100=IFCEXTRUDEDAREASOLID(#15,$,#99,<5>);#99=IFCDIRECTION((3.,0.,-4.));", 8},
      {"tapered", "#100=IFCEXTRUDEDAREASOLIDTAPERED(#15,$,#12,<3>,#99);#99=IFCRECTANGLEPROFILEDEF(.AREA.,$,$,<4>,<2>);",
       14},
      {"revolved",
       "#100=IFCREVOLVEDAREASOLID(#15,$,#99,3.14159265358979);#99=IFCAXIS1PLACEMENT(#98,#13);#98=IFCCARTESIANPOINT((<5>"
       ",0.,0.));",
       10 * pi},
      {"bar", "#100=IFCSWEPTDISKSOLID(#99,<0.2>,<0.1>,0.,1.);" + bend, 0.09 * pi},
      {"swept", "#100=IFCFIXEDREFERENCESWEPTAREASOLID(#15,$,#99,$,$,#13);" + bend, 6},
      {"swept from a parameter", "#100=IFCFIXEDREFERENCESWEPTAREASOLID(#15,$,#99,1.5,$,#13);" + bend, 2},
      {"swept to a parameter", "#100=IFCFIXEDREFERENCESWEPTAREASOLID(#15,$,#99,$,0.5,#13);" + bend, 1},
      {"swept between lengths",
       "#100=IFCFIXEDREFERENCESWEPTAREASOLID(#15,$,#99,IFCLENGTHMEASURE(<1.5>),IFCLENGTHMEASURE(<2>),#13);" + bend, 1},
      {"swept for a length of a line",
       "#100=IFCFIXEDREFERENCESWEPTAREASOLID(#15,$,#99,IFCLENGTHMEASURE(0.),IFCLENGTHMEASURE(<2>),#13);"
       "#99=IFCLINE(#10,#98);#98=IFCVECTOR(#12,<7>);",
       4},
      {"half a ring", "#100=IFCSWEPTDISKSOLID(#99,<1>,$,3.14159265358979,$);#99=IFCCIRCLE(#11,<5>);", 5 * pi * pi},
      {"revolved in degrees",
       "#100=IFCREVOLVEDAREASOLID(#15,$,#99,90.);#99=IFCAXIS1PLACEMENT(#98,#13);#98=IFCCARTESIANPOINT((<5>,0.,0.));",
       5 * pi},
      {"sectioned",
       "#100=IFCSECTIONEDSOLIDHORIZONTAL(#99,(#15,#90),(#91,#92));#90=IFCRECTANGLEPROFILEDEF(.AREA.,$,$,<4>,<1>);"
       "#91=IFCAXIS2PLACEMENTLINEAR(#93,$,$);#93=IFCPOINTBYDISTANCEEXPRESSION(IFCLENGTHMEASURE(<10>),$,$,$,#99);"
       "#92=IFCAXIS2PLACEMENTLINEAR(#94,$,$);#94=IFCPOINTBYDISTANCEEXPRESSION(IFCLENGTHMEASURE(<40>),$,$,$,#99);"
       "#99=IFCCOMPOSITECURVE((#98),.F.);#97=IFCCLOTHOID(#11,<80>);"
       "#98=IFCCURVESEGMENT(.CONTINUOUS.,#11,IFCLENGTHMEASURE(0.),IFCLENGTHMEASURE(<50>),#97);",
       90, Status::kApproximate},
      {"block", "#100=IFCCSGSOLID(#99);#99=IFCBLOCK(#11,<1>,<2>,<3>);", 6},
      {"sphere", "#100=IFCSPHERE(#11,<3>);", 36 * pi},
      {"cone", "#100=IFCRIGHTCIRCULARCONE(#11,<3>,<1>);", pi, Status::kApproximate},
      {"pyramid", "#100=IFCRECTANGULARPYRAMID(#11,<1>,<2>,<3>);", 2},
      {"clipped", "#100=IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.,#16,#99);#99=IFCHALFSPACESOLID(#19,.F.);", 2},
      {"bounded",
       "#100=IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.,#16,#99);#99=IFCPOLYGONALBOUNDEDHALFSPACE(#19,.T.,#11,#98);"
       "#98=IFCINDEXEDPOLYCURVE(#97,$,$);#97=IFCCARTESIANPOINTLIST2D(((0.,0.),(<9>,0.),(0.,<9>)));",
       5.5},
      {"united", "#100=IFCBOOLEANRESULT(.UNION.,#16,#99);#99=IFCBLOCK(#11,<2>,<2>,<2>);", 13},
      {"triangles", "#100=IFCTRIANGULATEDFACESET(#99,$,$,((1,3,2),(1,2,4),(2,4,3),(3,1,4)),$);" + tetrahedron, 1},
      {"renumbered",
       "#100=IFCTRIANGULATEDFACESET(#99,$,$,((2,4,3),(2,3,5),(3,5,4),(4,2,5)),(9,1,2,3,4));" + tetrahedron, 1},
      {"with indices of normals",
       "#100=IFCTRIANGULATEDFACESET(#99,$,$,((1,3,2),(1,2,4),(2,4,3),(3,1,4)),((1,1,1),(2,2,2)));" + tetrahedron, 1},
      {"mapped",
       "#100=IFCMAPPEDITEM(#99,#98);#99=IFCREPRESENTATIONMAP(#11,#97);#97=IFCSHAPEREPRESENTATION($,'Body',$,(#16));"
       "#98=IFCCARTESIANTRANSFORMATIONOPERATOR3DNONUNIFORM(#13,#14,#10,2.,$,1.,3.);",
       36},
      // A cylinder between two whole circles, and a dome on one.
      {"advanced",
       "#100=IFCADVANCEDBREP(#99);#99=IFCCLOSEDSHELL((#90,#91,#92));#90=IFCADVANCEDFACE((#80),#19,.T.);"
       "#91=IFCADVANCEDFACE((#81,#82),#93,.T.);#93=IFCCYLINDRICALSURFACE(#11,<2>);#92=IFCADVANCEDFACE((#83),#94,.T.);"
       "#94=IFCSPHERICALSURFACE(#11,<2>);#80=IFCFACEBOUND(#70,.T.);#81=IFCFACEBOUND(#70,.F.);#82=IFCFACEBOUND(#71,.T.);"
       "#83=IFCFACEBOUND(#71,.F.);#70=IFCEDGELOOP((#60));#71=IFCEDGELOOP((#61));#60=IFCORIENTEDEDGE(*,*,#50,.T.);"
       "#61=IFCORIENTEDEDGE(*,*,#51,.T.);#50=IFCEDGECURVE(#40,#40,#30,.T.);#51=IFCEDGECURVE(#41,#41,#31,.T.);"
       "#40=IFCVERTEXPOINT(#42);#41=IFCVERTEXPOINT(#43);#42=IFCCARTESIANPOINT((<2>,0.,<1>));"
       "#43=IFCCARTESIANPOINT((<2>,0.,0.));#30=IFCCIRCLE(#18,<2>);#31=IFCCIRCLE(#11,<2>);",
       (4 * pi) + (16 * pi / 3), Status::kApproximate},
  };
}

TEST(Shapes, HaveTheirClosedFormsInAnyUnit) {
  for (const std::vector<Known>& all : {known_profiles(), known_solids()}) {
    for (const Known& known : all) {
      for (const double scale : {1.0, 1000.0}) {
        const Measures measures = measured(known.item, scale);
        EXPECT_EQ(name_of(measures.quality.status), name_of(known.status)) << known.name;
        EXPECT_NEAR(measures.volume.value_or(0) / known.volume, 1, known.status == Status::kExact ? 1e-9 : 5e-3)
            << known.name;
      }
    }
  }
}

// The middle of the box around a shape, to a millimetre.
std::string middle_of(const Measures& measures) {
  if (!measures.box) return "none";
  const auto middle = [&box = *measures.box](size_t axis) {
    return (std::round((box.at(axis) + box.at(axis + 3)) * 500) / 1e3) + 0.0;
  };
  return fmt::format("{} {} {}", middle(0), middle(1), middle(2));
}

// Of a block from the origin to (2, 4, 6), under the placement #50.
std::string middle_when_placed(std::string_view statements) {
  const auto model = inline_model(
      model_text("#100=IFCBLOCK(#11,2.,4.,6.);#49=IFCMEMBER(GUID,$,$,$,$,#50,#5);", 1, statements), "IFC4X3_ADD2");
  return middle_of(model->measures(id_of(*model, 49)));
}

TEST(Placements, AnOperatorsSecondAxisIsByDefaultOnTheSideOfY) {
  const auto mapped = [](std::string_view dimensions, std::string_view first_axis) {
    return middle_of(measured(fmt::format(
        "#100=IFCMAPPEDITEM(#99,#98);#99=IFCREPRESENTATIONMAP(#11,#97);#97=IFCSHAPEREPRESENTATION($,'Body',$,(#96));"
        "#96=IFCBLOCK(#11,2.,4.,6.);#98=IFCCARTESIANTRANSFORMATIONOPERATOR{}(#95,$,#10,$);#95=IFCDIRECTION(({}));",
        dimensions, first_axis)));
  };
  EXPECT_EQ(mapped("3D", "-1.,0.,0."), "-1 2 3");
  EXPECT_EQ(mapped("3D", "-6.E-17,1.,0."), "-2 1 3");
  EXPECT_EQ(mapped("2D", "-1.,0."), "-1 -2 3");
}

TEST(Placements, OnAGridFollowTheFirstAxisUnlessTheyHaveADirection) {
  const auto on_grid = [](std::string_view direction) {
    return middle_when_placed(fmt::format(
        "#50=IFCGRIDPLACEMENT(#51,#52,{});#51=IFCLOCALPLACEMENT($,#11);#52=IFCVIRTUALGRIDINTERSECTION((#53,#54),(0.,0.)"
        ");"
        "#53=IFCGRIDAXIS($,#55,.T.);#54=IFCGRIDAXIS($,#56,.T.);#55=IFCPOLYLINE((#10,#57));#56=IFCPOLYLINE((#10,#58));"
        "#57=IFCCARTESIANPOINT((0.,9.));#58=IFCCARTESIANPOINT((9.,0.));",
        direction));
  };
  EXPECT_EQ(on_grid("$"), "-2 1 3");
  EXPECT_EQ(on_grid("#14"), "1 2 3");
}

TEST(Placements, AlongAPolylineFollowTheLegThatTheyAreOn) {
  const auto along = [](std::string_view distance) {
    return middle_when_placed(fmt::format(
        "#50=IFCLINEARPLACEMENT($,#51,$);#51=IFCAXIS2PLACEMENTLINEAR(#52,$,$);#53=IFCPOLYLINE((#10,#54,#55));"
        "#52=IFCPOINTBYDISTANCEEXPRESSION({},$,$,$,#53);#54=IFCCARTESIANPOINT((10.,0.));#55=IFCCARTESIANPOINT((10.,10.)"
        ");",
        distance));
  };
  EXPECT_EQ(along("IFCLENGTHMEASURE(0.)"), "1 2 3");
  EXPECT_EQ(along("IFCLENGTHMEASURE(9.)"), "10 2 3");
  EXPECT_EQ(along("IFCLENGTHMEASURE(10.)"), "11 2 3");
  EXPECT_EQ(along("IFCPARAMETERVALUE(1.5)"), "8 6 3");
  EXPECT_EQ(along("IFCLENGTHMEASURE(30.)"), "none");
}

TEST(Shapes, ATerrainLacksItsHolesAndVoids) {
  const Measures terrain = measured(
      "#100=IFCTRIANGULATEDIRREGULARNETWORK(#99,$,.F.,((1,2,3),(2,4,3),(2,5,4)),$,(0,-1,-2));"
      "#99=IFCCARTESIANPOINTLIST3D(((0.,0.,0.),(2.,0.,0.),(0.,2.,0.),(4.,4.,0.),(8.,0.,0.)));");
  EXPECT_EQ(middle_of(terrain), "1 1 0");
}

TEST(Shapes, AnOpeningThatCannotBeCutLeavesNoNetVolume) {
  const auto with_opening = [](std::string_view item) {
    return measured(
        "#100=IFCBLOCK(#11,4.,4.,4.);", 1,
        fmt::format("#20=IFCOPENINGELEMENT(GUID,$,$,$,$,$,#21);#21=IFCPRODUCTDEFINITIONSHAPE($,$,(#22));"
                    "#22=IFCSHAPEREPRESENTATION($,'Body',$,({}));#23=IFCRELVOIDSELEMENT(GUID,$,$,$,#4,#20);",
                    item));
  };
  EXPECT_NEAR(with_opening("#16").volume.value_or(0), 62.5, 1e-9);
  const Measures uncut = with_opening("#999");
  EXPECT_EQ(uncut.quality.status, Status::kUnsupported);
  EXPECT_FALSE(uncut.volume);
  EXPECT_NEAR(uncut.gross_volume.value_or(0), 64, 1e-9);
}

TEST(Shapes, ThatCannotBeBuiltSaySo) {
  for (const std::string_view item : {
           "#100=IFCBOOLEANRESULT(.DIFFERENCE.,#100,#16);",
           "#100=IFCMAPPEDITEM(#99,$);#99=IFCREPRESENTATIONMAP(#11,#6);",
           "#100=IFCEXTRUDEDAREASOLID(#15,$,#12,1.E300);",
           "#100=IFCEXTRUDEDAREASOLID(#15,$,#12,1.#INF);",
           "#100=IFCSECTIONEDSPINE($,$,$);",
       }) {
    const Measures measures = measured(item);
    EXPECT_EQ(measures.quality.status, Status::kUnsupported) << item;
    EXPECT_FALSE(measures.volume || measures.box) << item;
  }
}

// Any reference or number may be wrong.
TEST(Shapes, SurviveDamage) {
  std::vector<Known> all = known_solids();
  std::ranges::move(known_profiles(), std::back_inserter(all));
  size_t built = 0;
  for (uint64_t seed = 0; seed < rounds(1200); ++seed) {
    Dice dice(seed);
    std::string item = all[seed % all.size()].item;
    const size_t at = item.find_first_of("#<", 1 + dice.below(item.size()));
    const size_t end = item.find_first_of(",)=", at);
    if (end == std::string::npos || item[end] == '=') continue;
    constexpr std::array kWrong = {"$",   "0.",  "-1.", "1.E12", "1.E-12", "#100", "#99",
                                   "#98", "#10", "#15", "#19",   "()",     "'x'"};
    const Measures measures = measured(item.replace(at, end - at, dice.pick(kWrong)));
    ASSERT_GE(measures.volume.value_or(0), 0) << item;
    if (measures.volume) ++built;
  }
  EXPECT_GT(built, 0);
}

}  // namespace
}  // namespace bimq::test
