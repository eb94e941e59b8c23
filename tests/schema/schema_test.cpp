#include "schema/schema.hpp"

#include <gmock/gmock.h>

#include <set>

#include "base/text.hpp"
#include "schema/measures.hpp"
#include "support/harness.hpp"

namespace bimq::schema {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const Class& class_in(Version version, std::string_view name) {
  const Class* found = Schema::of(version).find_class(Term(name));
  if (found == nullptr) throw std::out_of_range(std::string(name));
  return *found;
}

std::string attribute_names(const Class& ifc_class) {
  std::vector<std::string> names(ifc_class.attribute_count());
  for (size_t at = 0; at < names.size(); ++at) names[at] = ifc_class.attribute(at).name;
  return join(names, " ");
}

std::string dimension(std::string_view type, Version version = Version::kIfc4) {
  const std::optional<Dimension> found = dimension_of(Schema::of(version), type);
  return found ? fmt::format("{} {}", found->unit_type, found->symbol) : "none";
}

TEST(Schema, HasAsManyClassesAndTypesAsThePublishedReleases) {
  EXPECT_EQ(Schema::of(Version::kIfc2x3).classes().size(), 653);
  EXPECT_EQ(Schema::of(Version::kIfc2x3).types().size(), 327);
  EXPECT_EQ(Schema::of(Version::kIfc4).classes().size(), 776);
  EXPECT_EQ(Schema::of(Version::kIfc4).types().size(), 397);
  EXPECT_EQ(Schema::of(Version::kIfc4x3).classes().size(), 876);
  EXPECT_EQ(Schema::of(Version::kIfc4x3).types().size(), 436);
}

TEST(Schema, ListsInheritedAttributesFirst) {
  const std::string door =
      "GlobalId OwnerHistory Name Description ObjectType ObjectPlacement Representation Tag OverallHeight OverallWidth";
  const std::string added = " PredefinedType OperationType UserDefinedOperationType";
  EXPECT_EQ(attribute_names(class_in(Version::kIfc2x3, "IfcDoor")), door);
  EXPECT_EQ(attribute_names(class_in(Version::kIfc4, "IFCDOOR")), door + added);
  EXPECT_EQ(attribute_names(class_in(Version::kIfc4x3, "ifcdoor")), door + added);
  // A subtype that derives an attribute keeps its place.
  EXPECT_EQ(attribute_names(class_in(Version::kIfc4, "IfcSIUnit")), "Dimensions UnitType Prefix Name");
  EXPECT_EQ(class_in(Version::kIfc2x3, "IfcDoor").position_of("PredefinedType"), SIZE_MAX);
}

TEST(Schema, KnowsEachAttributesTypeDepthAndNeed) {
  const Attribute& points = class_in(Version::kIfc4, "IfcCartesianPointList3D").attribute(0);
  EXPECT_EQ(points.type, "IfcLengthMeasure");
  EXPECT_EQ(points.list_depth, 2);
  EXPECT_FALSE(points.optional);
  EXPECT_FALSE(class_in(Version::kIfc2x3, "IfcRoot").attribute(1).optional);
  EXPECT_TRUE(class_in(Version::kIfc4, "IfcRoot").attribute(1).optional);
}

TEST(Schema, FindsEveryClassAttributeAndTypeByItsOwnName) {
  for (const Version version : kReleasedVersions) {
    const Schema& schema = Schema::of(version);
    for (const Class& ifc_class : schema.classes()) {
      ASSERT_EQ(schema.find_class(Term(ifc_class.name)), &ifc_class) << ifc_class.name;
      for (size_t at = 0; at < ifc_class.attribute_count(); ++at) {
        ASSERT_EQ(ifc_class.position_of(Term(ifc_class.attribute(at).name)), at) << ifc_class.name;
      }
    }
    for (const Type& type : schema.types()) ASSERT_EQ(schema.find_type(Term(type.name)), &type) << type.name;
  }
}

TEST(Schema, RelatesClassesAcrossReleases) {
  for (const Version version : kReleasedVersions) {
    const Class& wall = class_in(version, "IfcWallStandardCase");
    EXPECT_TRUE(wall.is_a("IfcWall") && wall.is_a("IfcBuiltElement") && wall.is_a("IfcBuildingElement"));
    EXPECT_FALSE(wall.is("IfcWall") || wall.is_a("IfcSlab"));
    EXPECT_TRUE(class_in(version, "IfcSpace").is_a("IfcSpatialElement"));
    EXPECT_TRUE(class_in(version, "IfcBuilding").is_a("IfcFacility"));
  }
  EXPECT_TRUE(class_in(Version::kIfc2x3, "IfcDoorStyle").is_a("IfcDoorType"));
  EXPECT_EQ(Schema::of(Version::kIfc2x3).find_class("IfcBridge"), nullptr);
  EXPECT_NE(Schema::of(Version::kIfc2x3).find_class_in_any_release("IfcBridge"), nullptr);
  EXPECT_NE(Schema::of(Version::kIfc4).find_class_in_any_release("IfcAlignmentCurve"), nullptr);
}

TEST(Schema, TakesAUsersNameForAClassOrSuggestsOne) {
  const Schema& schema = Schema::of(Version::kIfc4);
  const auto error = [&](std::string_view name) {
    return test::error_of([&] { class_named(name, schema); }, ErrorKind::kUsage);
  };
  EXPECT_EQ(class_named("door", schema).name, "IfcDoor");
  EXPECT_EQ(class_named("IFCROAD", schema).name, "IfcRoad");
  EXPECT_THAT(error("IfcDoro"), AllOf(HasSubstr("unknown class \"IfcDoro\""), HasSubstr("mean: IfcDoor")));
  EXPECT_THAT(error(""), HasSubstr("unknown class"));
}

TEST(Measures, HaveTheirUnitTypeAndSiSymbol) {
  EXPECT_EQ(dimension("IFCLENGTHMEASURE"), "LENGTHUNIT m");
  EXPECT_EQ(dimension("IfcPositiveLengthMeasure"), "LENGTHUNIT m");
  EXPECT_EQ(dimension("IfcNonNegativeLengthMeasure"), "LENGTHUNIT m");
  EXPECT_EQ(dimension("IfcPositivePlaneAngleMeasure"), "PLANEANGLEUNIT rad");
  EXPECT_EQ(dimension("IfcThermalConductivityMeasure"), "THERMALCONDUCTANCEUNIT W/(m K)");
  EXPECT_EQ(dimension("IfcThermalTransmittanceMeasure"), "THERMALTRANSMITTANCEUNIT W/(m2 K)");
  EXPECT_EQ(dimension("IfcSoundPowerMeasure"), "SOUNDPOWERUNIT W");
  EXPECT_EQ(dimension("IfcLabel"), "none");
  EXPECT_EQ(si_symbol("MASSUNIT"), "kg");
  EXPECT_EQ(si_symbol("USERDEFINED"), "");
}

TEST(Measures, AllHaveAUnitButThoseThatArePlainNumbers) {
  std::set<std::string_view> without;
  for (const Version version : kReleasedVersions) {
    for (const Type& type : Schema::of(version).types()) {
      if (type.name.ends_with("Measure") && dimension(type.name, version) == "none") without.insert(type.name);
    }
  }
  EXPECT_THAT(without, testing::UnorderedElementsAre("IfcCompoundPlaneAngleMeasure", "IfcContextDependentMeasure",
                                                     "IfcCountMeasure", "IfcDescriptiveMeasure",
                                                     "IfcNormalisedRatioMeasure", "IfcNumericMeasure", "IfcPHMeasure",
                                                     "IfcPositiveRatioMeasure", "IfcRatioMeasure"));
}

}  // namespace
}  // namespace bimq::schema
