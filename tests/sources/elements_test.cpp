// Elements, where they are, and how they relate.

#include <gmock/gmock.h>

#include "base/json.hpp"
#include "support/harness.hpp"
#include "support/models.hpp"

namespace bimq {
namespace {

using test::element_at;
using test::id_of;
using test::inline_model;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view kBuilding = R"(
#900=IFCPROJECT(GUID,$,'Project',$,$,$,$,$,#901);
#901=IFCUNITASSIGNMENT((#902));
#902=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
#100=IFCBUILDING(GUID,$,'Building');
#101=IFCBUILDINGSTOREY(GUID,$,'Level 1',$,$,$,$,$,.ELEMENT.,0.);
#102=IFCBUILDINGSTOREY(GUID,$,'Level 2',$,$,$,$,$,.ELEMENT.,3200.);
#103=IFCRELAGGREGATES(GUID,$,$,$,#900,(#100));
#104=IFCRELAGGREGATES(GUID,$,$,$,#100,(#101,#102));)";

std::shared_ptr<const Model> in_building(std::string statements, std::string_view schema = "IFC4") {
  return inline_model(statements.append(kBuilding), schema);
}

std::string_view name_of(const Model& model, ElementId id) { return id != kNoElement ? model.elements()[id].name : ""; }

std::string_view storey_of(const Model& model, uint64_t ref) { return name_of(model, element_at(model, ref).storey); }

std::vector<std::string> links_of(const Model& model, Relation relation) {
  std::vector<std::string> all;
  for (const Link& link : model.links(relation).all()) {
    all.push_back(fmt::format("{}>{}", model.elements()[link.from].ref, model.elements()[link.to].ref));
  }
  return all;
}

std::vector<std::string> classes_of(const Model& model, uint64_t ref) {
  std::vector<std::string> all;
  for (const Classification& one : model.classifications(id_of(model, ref))) {
    all.push_back(fmt::format("{}/{}/{}", one.system, one.code, one.name));
  }
  return all;
}

class ElementsIn : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, ElementsIn, testing::ValuesIn(test::kSchemas), [](const auto& run) { return run.param; });

TEST_P(ElementsIn, AreOrderedByIdAndHaveTheirAttributes) {
  const auto model = inline_model(R"(
    #1=IfcWall('0aaaaaaaaaaaaaaaaaaaab',$,'Name','Description','Kind',$,$,'Tag');
    #4294967297=IFCSPACE('0aaaaaaaaaaaaaaaaaaaa$',$,'101',$,$,$,$,'Kitchen');
    #3=IFCCARTESIANPOINT((0.,0.));
    #4=IFCPROPERTYSET('1aaaaaaaaaaaaaaaaaaaaa',$,'S',$,());)",
                                  GetParam());
  ASSERT_EQ(model->elements().size(), 2);
  const Element& space = model->elements()[0];
  const Element& wall = model->elements()[1];
  EXPECT_EQ(space.place(), (Place{4294967297, 3}));
  EXPECT_EQ(space.long_name, "Kitchen");
  EXPECT_THAT((std::array{wall.ifc_class->name, wall.name, wall.description, wall.object_type, wall.tag}),
              ElementsAre("IfcWall", "Name", "Description", "Kind", "Tag"));
  EXPECT_FALSE(wall.flaws.any());
  EXPECT_EQ(model->statement(3, nullptr).value_or(Statement{}).text, "#3=IFCCARTESIANPOINT((0.,0.));");
  EXPECT_FALSE(model->statement(5, nullptr));
  EXPECT_THAT(model->other_refs_with_id("1aaaaaaaaaaaaaaaaaaaaa"), ElementsAre(4));
}

TEST_P(ElementsIn, HaveAStoreyThroughSpacesPartsAndNesting) {
  const auto model = in_building(R"(
    #1=IFCSPACE(GUID,$,'Hall');
    #2=IFCELEMENTASSEMBLY(GUID);
    #3=IFCMEMBER(GUID);
    #4=IFCDISCRETEACCESSORY(GUID);
    #5=IFCWALL(GUID);
    #10=IFCRELNESTS(GUID,$,$,$,#3,(#4));
    #11=IFCRELAGGREGATES(GUID,$,$,$,#2,(#3));
    #12=IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,$,(#2),#1);
    #13=IFCRELAGGREGATES(GUID,$,$,$,#102,(#1));
    #14=IFCRELREFERENCEDINSPATIALSTRUCTURE(GUID,$,$,$,(#5),#101);)",
                                 GetParam());
  for (const uint64_t ref : {1, 2, 3, 4}) EXPECT_EQ(storey_of(*model, ref), "Level 2") << ref;
  for (const uint64_t ref : {5, 100, 102}) EXPECT_EQ(storey_of(*model, ref), "") << ref;
  EXPECT_EQ(name_of(*model, element_at(*model, 4).space), "Hall");
  EXPECT_EQ(element_at(*model, 4).parent, id_of(*model, 3));
  EXPECT_EQ(model->elevation(id_of(*model, 102)), 3.2);
}

TEST_P(ElementsIn, HaveAStoreyThroughOpeningsUnlessTheyHaveTheirOwn) {
  const auto model = in_building(R"(
    #1=IFCWALL(GUID);
    #2=IFCOPENINGELEMENT(GUID);
    #3=IFCDOOR(GUID);
    #4=IFCWINDOW(GUID);
    #5=IFCWINDOW(GUID);
    #10=IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,$,(#1),#101);
    #11=IFCRELVOIDSELEMENT(GUID,$,$,$,#1,#2);
    #12=IFCRELFILLSELEMENT(GUID,$,$,$,#2,#3);
    #13=IFCRELFILLSELEMENT(GUID,$,$,$,#2,#4);
    #14=IFCRELFILLSELEMENT(GUID,$,$,$,#2,#5);
    #15=IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,$,(#4),#102);
    #16=IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,$,(#5),#100);)",
                                 GetParam());
  for (const uint64_t ref : {1, 2, 3, 5}) EXPECT_EQ(storey_of(*model, ref), "Level 1") << ref;
  EXPECT_EQ(storey_of(*model, 4), "Level 2");
}

TEST_P(ElementsIn, AStoreyWithNoElevationHasItsPlacements) {
  const auto model = in_building(R"(
    #1=IFCBUILDING(GUID,$,$,$,$,#10);
    #2=IFCBUILDINGSTOREY(GUID,$,$,$,$,#11);
    #3=IFCRELAGGREGATES(GUID,$,$,$,#1,(#2));
    #4=IFCBUILDINGSTOREY(GUID);
    #10=IFCLOCALPLACEMENT($,#12);
    #11=IFCLOCALPLACEMENT(#10,#13);
    #12=IFCAXIS2PLACEMENT3D(#14,$,$);
    #13=IFCAXIS2PLACEMENT3D(#15,$,$);
    #14=IFCCARTESIANPOINT((0.,0.,90000.));
    #15=IFCCARTESIANPOINT((0.,0.,-2800.));)",
                                 GetParam());
  EXPECT_EQ(model->elevation(id_of(*model, 2)), -2.8);
  EXPECT_EQ(model->elevation(id_of(*model, 4)), std::nullopt);
}

TEST_P(ElementsIn, APredefinedTypeIsOwnOrInheritedOrUserDefined) {
  const auto model = inline_model(R"(
    #1=IFCSLAB(GUID,$,$,$,$,$,$,$,.ROOF.);
    #2=IFCSLAB(GUID,$,$,$,'Ramp deck',$,$,$,.USERDEFINED.);
    #3=IFCSLAB(GUID,$,$,$,$,$,$,$,.NOTDEFINED.);
    #4=IFCWALL(GUID);
    #10=IFCSLABTYPE(GUID,$,$,$,$,$,$,$,$,.FLOOR.);
    #11=IFCWALLTYPE(GUID,$,$,$,$,$,$,$,'GABION',.USERDEFINED.);
    #12=IFCRELDEFINESBYTYPE(GUID,$,$,$,(#3),#10);
    #13=IFCRELDEFINESBYTYPE(GUID,$,$,$,(#4),#11);)",
                                  GetParam());
  const auto type_of = [&](uint64_t ref) { return element_at(*model, ref).predefined_type; };
  EXPECT_THAT((std::array{type_of(1), type_of(2), type_of(3), type_of(4)}),
              ElementsAre("ROOF", "Ramp deck", "FLOOR", "GABION"));
  EXPECT_TRUE(element_at(*model, 4).user_defined_type);
}

TEST_P(ElementsIn, AreGroupedBoundedAndConnected) {
  const auto model = in_building(R"(
    #1=IFCSPACE(GUID);
    #2=IFCFLOWSEGMENT(GUID);
    #3=IFCZONE(GUID);
    #4=IFCSYSTEM(GUID);
    #5=IFCGROUP(GUID);
    #6=IFCDISTRIBUTIONPORT(GUID);
    #7=IFCDISTRIBUTIONPORT(GUID);
    #8=IFCWALL(GUID);
    #9=IFCCOVERING(GUID);
    #10=IFCRELASSIGNSTOGROUP(GUID,$,$,$,(#1),$,#3);
    #11=IFCRELASSIGNSTOGROUP(GUID,$,$,$,(#2),$,#4);
    #12=IFCRELASSIGNSTOGROUP(GUID,$,$,$,(#4,#2),$,#5);
    #13=IFCRELSERVICESBUILDINGS(GUID,$,$,$,#4,(#100));
    #14=IFCRELCONNECTSPORTTOELEMENT(GUID,$,$,$,#6,#2);
    #15=IFCRELCONNECTSPORTS(GUID,$,$,$,#6,#7,$);
    #16=IFCRELSPACEBOUNDARY(GUID,$,$,$,#1,#8,$,.PHYSICAL.,.EXTERNAL.);
    #17=IFCRELCOVERSSPACES(GUID,$,$,$,#1,(#9));
    #18=IFCRELCONNECTSPATHELEMENTS(GUID,$,$,$,$,#8,#9,(),(),.ATEND.,.ATSTART.);)",
                                 GetParam());
  EXPECT_THAT(links_of(*model, Relation::kGroups), ElementsAre("3>1", "4>2", "5>4", "5>2"));
  EXPECT_EQ(model->links(Relation::kGroups).to(id_of(*model, 2)).size(), 2);
  EXPECT_EQ(model->links(Relation::kGroups).from(id_of(*model, 3)).size(), 1);
  EXPECT_THAT(links_of(*model, Relation::kServes), ElementsAre("4>100"));
  EXPECT_THAT(links_of(*model, Relation::kHasPort), ElementsAre("2>6"));
  EXPECT_THAT(links_of(*model, Relation::kConnectsPort), ElementsAre("6>7"));
  EXPECT_THAT(links_of(*model, Relation::kIsCoveredBy), ElementsAre("1>9"));
  EXPECT_THAT(links_of(*model, Relation::kConnects), ElementsAre("8>9"));
  ASSERT_THAT(links_of(*model, Relation::kIsBoundedBy), ElementsAre("1>8"));
  EXPECT_EQ(model->links(Relation::kIsBoundedBy).all()[0].side, Link::Side::kExternal);
}

TEST_P(ElementsIn, AreClassified) {
  const auto model = inline_model(R"(
    #1=IFCWALL(GUID);
    #2=IFCCLASSIFICATION('NBS','2015',$,'Uniclass');
    #3=IFCCLASSIFICATIONREFERENCE($,'EF_25','Walls',#2);
    #4=IFCCLASSIFICATIONREFERENCE($,'21',$,$);
    #5=IFCRELASSOCIATESCLASSIFICATION(GUID,$,$,$,(#1),#3);
    #6=IFCRELASSOCIATESCLASSIFICATION(GUID,$,$,$,(#1),#4);)",
                                  GetParam());
  EXPECT_THAT(classes_of(*model, 1), ElementsAre("Uniclass/EF_25/Walls", "/21/"));
}

TEST(Classifications, LeadUpToTheirSystemOrEndALoop) {
  const auto model = inline_model(R"(
    #1=IFCWALL(GUID);
    #2=IFCCLASSIFICATION($,$,$,'Uniclass');
    #3=IFCCLASSIFICATIONREFERENCE($,'EF_25','Barriers',#2);
    #4=IFCCLASSIFICATIONREFERENCE($,'EF_25_10','Walls',#3);
    #5=IFCCLASSIFICATIONREFERENCE($,'X','Loop',#5);
    #6=IFCRELASSOCIATESCLASSIFICATION(GUID,$,$,$,(#1),#4);
    #7=IFCRELASSOCIATESCLASSIFICATION(GUID,$,$,$,(#1),#5);)");
  EXPECT_THAT(classes_of(*model, 1), ElementsAre("Uniclass/EF_25_10/Walls", "/X/Loop"));
}

TEST_P(ElementsIn, ASiteHasAPositionAndAddress) {
  const auto model = in_building(R"(
    #1=IFCSITE(GUID,$,$,$,$,$,$,$,.ELEMENT.,(-33,-51,-36),(0,-7,-30,-900000),12500.,$,#2);
    #2=IFCPOSTALADDRESS($,$,$,$,('1 Quay St',' '),$,'Port',$,'2000','AU');)",
                                 GetParam());
  EXPECT_EQ(to_json(model->georeference()), R"({"latitude_deg":-33.86,"longitude_deg":-0.12525,)"
                                            R"("site_elevation_m":12.5,"site_address":"1 Quay St, 2000, Port, AU"})");
}

TEST(Georeference, MapCoordinatesAreInTheMapsUnitOrElseTheProjects) {
  const auto read = [](std::string_view map_unit) {
    return in_building(fmt::format(R"(
      #1=IFCPROJECTEDCRS('EPSG:25832',$,'ETRS89',$,$,$,{});
      #2=IFCMAPCONVERSION(#9,#1,500000.,5538630.,110.,0.,1.,$);
      #3=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);)",
                                   map_unit))
        ->georeference();
  };
  EXPECT_EQ(to_json(read("#3")), R"({"crs":"EPSG:25832","geodetic_datum":"ETRS89","eastings_m":500000,)"
                                 R"("northings_m":5538630,"height_m":110,"map_rotation_rad":1.5708})");
  EXPECT_EQ(read("$")["eastings_m"].number(), 500);
  EXPECT_EQ(to_json(in_building("")->georeference()), "{}");
}

TEST(Georeference, AScaleToMetresTellsTheMapsUnit) {
  const auto eastings = [](std::string_view scale) {
    return in_building(fmt::format("#2=IFCMAPCONVERSION(#9,$,500000.,0.,0.,$,$,{});", scale))
        ->georeference()["eastings_m"]
        .number();
  };
  EXPECT_EQ(eastings("0.0009996"), 500'000);
  EXPECT_EQ(eastings("0.9996"), 500);
}

TEST(Schemas, AnObjectIdentifierIsNoPartOfTheName) {
  EXPECT_EQ(inline_model("#1=IFCWALL(GUID);", "IFC4 { 1 0 16739 }")->facts().schema->name(), "IFC4");
}

TEST(Resources, HaveAUserDefinedTypeToo) {
  const auto model = inline_model("#1=IFCLABORRESOURCETYPE(GUID,$,$,$,$,$,$,$,'Diver',$,$,.USERDEFINED.);");
  EXPECT_EQ(element_at(*model, 1).predefined_type, "Diver");
}

TEST(Flaws, DuplicateAndMalformedGlobalIdsLoseNoElement) {
  const auto model = inline_model(R"(
    #2=IFCWALL('3Iaavjm7s3eryau5AzShf9');
    #1=IFCWALL('3Iaavjm7s3eryau5AzShf9');
    #3=IFCWALL('0b7e51d2-6a34-4f08-9c15-e2d870aa3c61');
    #4=IFCWALL($);)");
  EXPECT_EQ(id_of(*model, 1) + 1, id_of(*model, 2));
  for (const uint64_t ref : {1, 2}) EXPECT_TRUE(element_at(*model, ref).flaws.has(Flaw::kDuplicateId));
  for (const uint64_t ref : {3, 4}) EXPECT_TRUE(element_at(*model, ref).flaws.has(Flaw::kInvalidId));
  EXPECT_EQ(element_at(*model, 4).id, "#4");
  EXPECT_THAT(test::read_everything(*model), AllOf(HasSubstr("Duplicate GlobalId"), HasSubstr("#1 on line 3")));
}

TEST(Flaws, ADanglingMemberSparesTheOthers) {
  const auto model = in_building("#1=IFCWALL(GUID);#2=IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,$,(#99,#1),#101);");
  EXPECT_EQ(storey_of(*model, 1), "Level 1");
  EXPECT_TRUE(element_at(*model, 101).flaws.has(Flaw::kMissingReference));
}

TEST(Flaws, TheFirstOfSeveralContainersOrTypesHolds) {
  const auto model = in_building(R"(
    #1=IFCWALL(GUID);
    #2=IFCWALLTYPE(GUID);
    #3=IFCWALLTYPE(GUID);
    #11=IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,$,(#1),#102);
    #10=IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,$,(#1),#101);
    #12=IFCRELDEFINESBYTYPE(GUID,$,$,$,(#1),#3);
    #13=IFCRELDEFINESBYTYPE(GUID,$,$,$,(#1),#2);)");
  const Element& wall = element_at(*model, 1);
  EXPECT_EQ(storey_of(*model, 1), "Level 2");
  EXPECT_EQ(wall.type, id_of(*model, 3));
  EXPECT_TRUE(wall.flaws.has(Flaw::kSeveralContainers) && wall.flaws.has(Flaw::kSeveralTypes));
}

TEST(Flaws, ACycleOfPartsIsCut) {
  const auto model = inline_model(R"(
    #1=IFCMEMBER(GUID);
    #2=IFCMEMBER(GUID);
    #3=IFCMEMBER(GUID);
    #10=IFCRELAGGREGATES(GUID,$,$,$,#1,(#2));
    #11=IFCRELNESTS(GUID,$,$,$,#2,(#1));
    #12=IFCRELAGGREGATES(GUID,$,$,$,#3,(#3));)");
  EXPECT_NE(element_at(*model, 1).parent == kNoElement, element_at(*model, 2).parent == kNoElement);
  EXPECT_NE(element_at(*model, 1).flaws.has(Flaw::kCycle), element_at(*model, 2).flaws.has(Flaw::kCycle));
  EXPECT_EQ(element_at(*model, 3).parent, kNoElement);
  EXPECT_TRUE(element_at(*model, 3).flaws.has(Flaw::kCycle));
}

TEST(Flaws, AVeryLongChainOfPartsIsFollowed) {
  constexpr uint64_t kLast = 60'000;
  std::string statements = "#1=IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,$,(#1000),#101);#1000=IFCMEMBER(GUID);";
  for (uint64_t ref = 1002; ref <= kLast; ref += 2) {
    statements +=
        fmt::format("#{0}=IFCMEMBER(GUID);#{1}=IFCRELAGGREGATES($,$,$,$,#{2},(#{0}));", ref, ref + 1, ref - 2);
  }
  EXPECT_EQ(storey_of(*in_building(statements), kLast), "Level 1");
}

TEST(Flaws, AnUnknownClassIsKeptAndNoted) {
  const auto model = in_building(R"(
    #1=IFCHOVERBOARD(GUID,$,'Board',$,$,$,$,'Tag',42);
    #2=VENDORDATA('x',1);
    #3=IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,$,(#1),#101);)");
  const Element& board = element_at(*model, 1);
  EXPECT_EQ(board.ifc_class->name, "IFCHOVERBOARD");
  EXPECT_TRUE(board.is_a("IfcProduct") && board.flaws.has(Flaw::kUnknownClass));
  EXPECT_EQ(storey_of(*model, 1), "Level 1");
  EXPECT_EQ(model->element_with_ref(2), kNoElement);
  EXPECT_EQ(model->statement(2, nullptr).value_or(Statement{}).text, "#2=VENDORDATA('x',1);");
  EXPECT_THAT(model->facts().statement_notes, ElementsAre(HasSubstr("IFCHOVERBOARD, VENDORDATA")));
}

TEST(Flaws, AClassOfAnotherReleaseIsReadAsThatHasIt) {
  const auto model = in_building("#1=IFCWALLELEMENTEDCASE(GUID,$,'Wall');", "IFC4X3_ADD2");
  EXPECT_TRUE(element_at(*model, 1).is_a("IfcWall"));
  EXPECT_THAT(model->facts().statement_notes, IsEmpty());
}

TEST(Flaws, DifferingStatementsWithOneNumberAreKeptButNotReferredTo) {
  const auto model = in_building(R"(
    #1=IFCWALL(GUID,$,'A');
    #1=IFCWALL(GUID,$,'B');
    #2=IFCSLAB('0aaaaaaaaaaaaaaaaaaaaa',$,'C');
    #2=IFCSLAB('0aaaaaaaaaaaaaaaaaaaaa',$,'C');
    #3=IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,$,(#1,#2),#101);)");
  EXPECT_EQ(model->elements()[test::id_named(*model, "A")].storey, kNoElement);
  EXPECT_EQ(model->statement_of(test::id_named(*model, "B"), nullptr).place.line, 3);
  EXPECT_EQ(storey_of(*model, 2), "Level 1");
  EXPECT_FALSE(element_at(*model, 2).flaws.any());
  EXPECT_THAT(model->facts().statement_notes, Contains(HasSubstr("#1 on lines 2 and 3")));
}

TEST(Flaws, AStatementThatIsAmbiguousAndWrittenTwiceIsOneElement) {
  const auto model = inline_model(R"(
    #1=IFCWALL(GUID,$,'A');
    #1=IFCWALL('0aaaaaaaaaaaaaaaaaaaaa',$,'B');
    #1=IFCWALL('0aaaaaaaaaaaaaaaaaaaaa',$,'B');)");
  EXPECT_EQ(model->elements().size(), 2);
}

}  // namespace
}  // namespace bimq
