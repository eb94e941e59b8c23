// Properties, quantities, units and materials.

#include <gmock/gmock.h>

#include "base/json.hpp"
#include "support/harness.hpp"
#include "support/models.hpp"

namespace bimq {
namespace {

using test::id_of;
using test::inline_model;
using test::Values;
using test::values_of;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view kMillimetres = R"(
#900=IFCPROJECT(GUID,$,'Project',$,$,$,$,$,#901);
#901=IFCUNITASSIGNMENT((#902));
#902=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);)";

// The wall #1, with the set "S" of `members`.
std::string wall_with(std::string_view members, std::string_view statements, std::string_view units = kMillimetres) {
  return fmt::format(
      "#1=IFCWALL(GUID);#2=IFCPROPERTYSET(GUID,$,'S',$,({}));#3=IFCRELDEFINESBYPROPERTIES(GUID,$,$,$,(#1),#2);{}{}",
      members, statements, units);
}

const PropertySet& first_set(const Model& model) { return *model.property_sets(id_of(model, 1))[1]; }

// A project with `units` among its statements, and one property, #4.
std::shared_ptr<const Model> measured(std::string_view value, std::string_view units, std::string_view statements,
                                      std::string_view schema = "IFC4") {
  return inline_model(
      wall_with("#4", fmt::format("#4=IFCPROPERTYSINGLEVALUE('P',$,{},$);{}", value, statements),
                fmt::format("#900=IFCPROJECT(GUID,$,$,$,$,$,$,$,#901);#901=IFCUNITASSIGNMENT(({}));", units)),
      schema);
}

// The value, where the project's one unit is #10.
std::string in_si(std::string_view value, std::string_view statements, std::string_view schema = "IFC4") {
  return values_of(*measured(value, "#10", statements, schema), 1).at("S.P");
}

// Each as "role set/part/material thickness fraction".
std::vector<std::string> materials_of(const Model& model, uint64_t ref) {
  constexpr std::array kRoles = {"material", "layer", "constituent", "profile"};
  std::vector<std::string> parts;
  for (const MaterialPart& part : model.materials(id_of(model, ref))) {
    parts.push_back(fmt::format("{} {}/{}/{}{}{}", part.is_gap() ? "gap" : kRoles.at(static_cast<size_t>(part.role)),
                                part.set_name, part.part_name, part.name,
                                part.thickness ? fmt::format(" {} m", *part.thickness) : "",
                                part.fraction ? fmt::format(" {}", *part.fraction) : ""));
  }
  return parts;
}

// The wall #1, made of #10.
std::shared_ptr<const Model> made_of(std::string_view statements, std::string_view schema = "IFC4") {
  return inline_model(
      fmt::format("#1=IFCWALL(GUID);#2=IFCRELASSOCIATESMATERIAL(GUID,$,$,$,(#1),#10);{}{}", statements, kMillimetres),
      schema);
}

class ValuesIn : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, ValuesIn, testing::ValuesIn(test::kSchemas), [](const auto& run) { return run.param; });

TEST_P(ValuesIn, SingleValuesKeepTheirKind) {
  const auto model = inline_model(wall_with("#10,#11,#12,#13,#14,#15,#16,#17,#18", R"(
    #10=IFCPROPERTYSINGLEVALUE('Label',$,IFCLABEL('60'),$);
    #11=IFCPROPERTYSINGLEVALUE('Flag',$,IFCBOOLEAN(.F.),$);
    #12=IFCPROPERTYSINGLEVALUE('Logical',$,IFCLOGICAL(.U.),$);
    #13=IFCPROPERTYSINGLEVALUE('Integer',$,IFCINTEGER(9007199254740993),$);
    #14=IFCPROPERTYSINGLEVALUE('Real',$,IFCREAL(2750.),$);
    #15=IFCPROPERTYSINGLEVALUE('Length',$,IfcPositiveLengthMeasure(2750),$);
    #16=IFCPROPERTYSINGLEVALUE('Ratio',$,IFCRATIOMEASURE(0.25),$);
    #17=IFCPROPERTYSINGLEVALUE('Complex',$,IFCCOMPLEXNUMBER((1.5,-2.)),$);
    #18=IFCPROPERTYSINGLEVALUE('Nothing',$,$,$);)"),
                                  GetParam());
  EXPECT_EQ(values_of(*model, 1), (Values{{"S.Label", R"("60")"},
                                          {"S.Flag", "false"},
                                          {"S.Logical", R"("UNKNOWN")"},
                                          {"S.Integer", "9007199254740993"},
                                          {"S.Real", "2750"},
                                          {"S.Length", "2.75 m"},
                                          {"S.Ratio", "0.25"},
                                          {"S.Complex", "[1.5,-2]"},
                                          {"S.Nothing", "null"}}));
  const Property& length = first_set(*model).properties[5];
  EXPECT_EQ(length.value.type().name, "IfcPositiveLengthMeasure");
  EXPECT_EQ(length.place(), (Place{15, 7}));
}

TEST_P(ValuesIn, CompoundPropertiesAreInSiThroughout) {
  const auto model = inline_model(wall_with("#10,#11,#12,#13,#14,#15,#16", R"(
    #10=IFCPROPERTYENUMERATEDVALUE('Sides',$,(IFCLABEL('N'),IFCLABEL('E')),$);
    #11=IFCPROPERTYLISTVALUE('Joints',$,(IFCLENGTHMEASURE(1200.),IFCLENGTHMEASURE(2400.)),$);
    #12=IFCPROPERTYBOUNDEDVALUE('Gap',$,IFCLENGTHMEASURE(20.),IFCLENGTHMEASURE(5.),$);
    #13=IFCPROPERTYBOUNDEDVALUE('Most',$,IFCLENGTHMEASURE(20.),$,$);
    #14=IFCPROPERTYTABLEVALUE('Sag',$,(IFCLENGTHMEASURE(2000.),IFCLENGTHMEASURE(4000.)),
      (IFCLENGTHMEASURE(3.),IFCLENGTHMEASURE(9.)),$,$,$);
    #15=IFCPROPERTYREFERENCEVALUE('Finish',$,$,#20);
    #16=IFCCOMPLEXPROPERTY('Render',$,'Use',(#21));
    #20=IFCMATERIAL('Oak');
    #21=IFCCOMPLEXPROPERTY('Coat',$,'Use',(#22));
    #22=IFCPROPERTYSINGLEVALUE('Depth',$,IFCLENGTHMEASURE(12.),$);)"),
                                  GetParam());
  EXPECT_EQ(values_of(*model, 1), (Values{{"S.Sides", R"(["N","E"])"},
                                          {"S.Joints", "[1.2,2.4] m"},
                                          {"S.Gap", R"({"lower":0.005,"upper":0.02} m)"},
                                          {"S.Most", R"({"lower":null,"upper":0.02} m)"},
                                          {"S.Sag", "[[2,0.003],[4,0.009]] m, m"},
                                          {"S.Finish", R"("Oak")"},
                                          {"S.Render.Coat.Depth", "0.012 m"}}));
}

TEST_P(ValuesIn, QuantitiesTakeTheUnitOfTheirKind) {
  const auto model = inline_model(R"(
    #1=IFCWALL(GUID);
    #2=IFCELEMENTQUANTITY(GUID,$,'Q',$,$,(#10,#11,#12,#13,#14,#15,#16,#18));
    #3=IFCRELDEFINESBYPROPERTIES(GUID,$,$,$,(#1),#2);
    #10=IFCQUANTITYLENGTH('Length',$,$,4200.);
    #11=IFCQUANTITYAREA('Area',$,$,25000.);
    #12=IFCQUANTITYVOLUME('Volume',$,$,500.);
    #13=IFCQUANTITYCOUNT('Count',$,$,3);
    #14=IFCQUANTITYWEIGHT('Weight',$,$,18500.);
    #15=IFCQUANTITYTIME('Time',$,$,90.);
    #16=IFCPHYSICALCOMPLEXQUANTITY('Core',$,(#17),'layer',$,$);
    #17=IFCQUANTITYLENGTH('Width',$,$,IFCREAL(90.));
    #18=IFCQUANTITYLENGTH('Own',$,#26,2.5);
    #20=IFCPROJECT(GUID,$,$,$,$,$,$,$,#21);
    #21=IFCUNITASSIGNMENT((#22,#23,#24,#25));
    #22=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
    #23=IFCSIUNIT(*,.AREAUNIT.,.CENTI.,.SQUARE_METRE.);
    #24=IFCSIUNIT(*,.VOLUMEUNIT.,.DECI.,.CUBIC_METRE.);
    #25=IFCSIUNIT(*,.MASSUNIT.,$,.GRAM.);
    #26=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);)",
                                  GetParam());
  EXPECT_EQ(values_of(*model, 1), (Values{{"Q.Length", "4.2 m"},
                                          {"Q.Area", "2.5 m2"},
                                          {"Q.Volume", "0.5 m3"},
                                          {"Q.Count", "3"},
                                          {"Q.Weight", "18.5 kg"},
                                          {"Q.Time", "90 s"},
                                          {"Q.Core.Width", "0.09 m"},
                                          {"Q.Own", "2.5 m"}}));
  EXPECT_EQ(first_set(*model).kind, PropertySet::Kind::kQuantities);
}

TEST_P(ValuesIn, AttributesAreASetInSi) {
  const auto model =
      inline_model(fmt::format("#1=IFCDOOR(GUID,#5,'Door',$,$,#6,#7,'D1',2100.,900.);{}", kMillimetres), GetParam());
  EXPECT_EQ(test::attributes_of(*model, 1),
            (Values{{"Name", R"("Door")"}, {"Tag", R"("D1")"}, {"OverallHeight", "2.1 m"}, {"OverallWidth", "0.9 m"}}));
}

TEST_P(ValuesIn, ATypeOrStyleHasItsOwnSets) {
  const bool old = std::string_view(GetParam()) == "IFC2X3";
  const auto model = inline_model(fmt::format(R"(
    #1=IFCDOOR(GUID);
    #2={}(GUID,$,'Fire door',$,$,(#4,#6));
    #3=IFCRELDEFINESBYTYPE(GUID,$,$,$,(#1),#2);
    #4=IFCPROPERTYSET(GUID,$,'Pset_DoorCommon',$,(#5));
    #5=IFCPROPERTYSINGLEVALUE('FireRating',$,IFCLABEL('EI30'),$);
    #6=IFCDOORLININGPROPERTIES(GUID,$,$,$,120.,$);{})",
                                              old ? "IFCDOORSTYLE" : "IFCDOORTYPE", kMillimetres),
                                  GetParam());
  EXPECT_EQ(test::element_at(*model, 1).type, id_of(*model, 2));
  EXPECT_THAT(values_of(*model, 1), IsEmpty());
  EXPECT_EQ(values_of(*model, 2),
            (Values{{"Pset_DoorCommon.FireRating", R"("EI30")"}, {"IfcDoorLiningProperties.LiningDepth", "0.12 m"}}));
}

TEST(Properties, Ifc4AssignsSeveralSetsAtOnceAndHasSetPoints) {
  const auto model = inline_model(R"(
    #1=IFCWALL(GUID);
    #2=IFCRELDEFINESBYPROPERTIES(GUID,$,$,$,(#1),IFCPROPERTYSETDEFINITIONSET((#3,#4)));
    #3=IFCPROPERTYSET(GUID,$,'A',$,(#5));
    #4=IFCPROPERTYSET(GUID,$,'B',$,(#5));
    #5=IFCPROPERTYBOUNDEDVALUE('P',$,IFCREAL(3.),IFCREAL(1.),$,IFCREAL(2.));)");
  const std::string range = R"({"lower":1,"upper":3,"set_point":2})";
  EXPECT_EQ(values_of(*model, 1), (Values{{"A.P", range}, {"B.P", range}}));
}

TEST(Properties, Ifc2x3OverridesPartOfASharedSet) {
  const auto model = inline_model(wall_with("#10,#11", R"(
    #10=IFCPROPERTYSINGLEVALUE('A',$,IFCINTEGER(1),$);
    #11=IFCPROPERTYSINGLEVALUE('B',$,IFCINTEGER(2),$);
    #12=IFCPROPERTYSINGLEVALUE('B',$,IFCINTEGER(3),$);
    #20=IFCWALL(GUID);
    #21=IFCRELOVERRIDESPROPERTIES(GUID,$,$,$,(#20),#2,(#12));)"),
                                  "IFC2X3");
  EXPECT_EQ(values_of(*model, 1), (Values{{"S.A", "1"}, {"S.B", "2"}}));
  EXPECT_EQ(values_of(*model, 20), (Values{{"S.A", "1"}, {"S.B", "3"}}));
}

TEST(Properties, BlanksAndRepeatedNamesAreUnfilled) {
  const auto is_unfilled = [](std::string_view value) {
    const auto model =
        inline_model(wall_with("#4", fmt::format("#4=IFCPROPERTYSINGLEVALUE('FireRating',$,{},$);", value)));
    return first_set(*model).properties[0].unfilled;
  };
  for (const char* value : {"$", "IFCLABEL('')", "IFCLABEL('  ')", "IFCLABEL('N/A')", "IFCLABEL('Fire Rating')"}) {
    EXPECT_TRUE(is_unfilled(value)) << value;
  }
  for (const char* value : {"IFCLABEL('None')", "IFCLABEL('Fire')", "IFCINTEGER(0)", "IFCBOOLEAN(.F.)"}) {
    EXPECT_FALSE(is_unfilled(value)) << value;
  }
}

TEST(Properties, AFlawSparesTheRestOfItsSet) {
  const auto model = inline_model(wall_with("#10,#99,#11,#12,#13",
                                            "#10=IFCPROPERTYSINGLEVALUE('NaN',$,IFCLENGTHMEASURE(-1.#IND),$);"
                                            "#11=IFCPROPERTYSINGLEVALUE('Raw',$,IFCLABEL('45\xB0'),$);"
                                            "#12=IFCPROPERTYSINGLEVALUE('Odd',$,IFCLENGTHMEASURE(7.),#98);"
                                            "#13=IFCCOMPLEXPROPERTY('Loop',$,'Use',(#13,#14));"
                                            "#14=IFCPROPERTYSINGLEVALUE('Good',$,IFCLENGTHMEASURE(2750.),$);"));
  EXPECT_EQ(values_of(*model, 1),
            (Values{{"S.NaN", "null m"}, {"S.Raw", R"("45°")"}, {"S.Odd", "7"}, {"S.Loop.Good", "2.75 m"}}));
  const PropertySet& set = first_set(*model);
  EXPECT_TRUE(set.flaws.has(Flaw::kMissingReference));
  EXPECT_TRUE(set.flaws.has(Flaw::kCycle));
  ASSERT_EQ(set.properties.size(), 4);
  EXPECT_TRUE(set.properties[0].flaws.has(Flaw::kNonFinite));
  EXPECT_TRUE(set.properties[1].flaws.has(Flaw::kLegacyEncoding));
  EXPECT_TRUE(set.properties[2].flaws.has(Flaw::kUnknownUnit));
  EXPECT_FALSE(set.properties[3].flaws.any());
}

TEST(Properties, AMissingSetIsAFlaw) {
  const auto model = inline_model("#1=IFCWALL(GUID);#2=IFCRELDEFINESBYPROPERTIES(GUID,$,$,$,(#1),#99);");
  EXPECT_TRUE(first_set(*model).flaws.has(Flaw::kMissingReference));
}

TEST(Properties, ADecimalCommaIsAnErrorNotAWrongNumber) {
  for (const char* member :
       {"\n#4=IFCPROPERTYSINGLEVALUE('P',$,IFCREAL(2,75),$);", "\n#4=IFCQUANTITYAREA('P',$,$,2,75);"}) {
    const auto model = inline_model(wall_with("#4", member));
    EXPECT_THAT(test::error_of([&] { values_of(*model, 1); }), testing::ContainsRegex("test.ifc:2: .*decimal comma"));
  }
}

TEST_P(ValuesIn, SiUnitsTakePrefixes) {
  EXPECT_EQ(in_si("IFCLENGTHMEASURE(2.)", "#10=IFCSIUNIT(*,.LENGTHUNIT.,.KILO.,.METRE.);", GetParam()), "2000 m");
  EXPECT_EQ(in_si("IFCAREAMEASURE(2.E6)", "#10=IFCSIUNIT(*,.AREAUNIT.,.MILLI.,.SQUARE_METRE.);", GetParam()), "2 m2");
  EXPECT_EQ(in_si("IFCMASSMEASURE(2.)", "#10=IFCSIUNIT(*,.MASSUNIT.,.KILO.,.GRAM.);", GetParam()), "2 kg");
  EXPECT_EQ(in_si("IFCMASSMEASURE(2.)", "#10=IFCSIUNIT(*,.MASSUNIT.,.MEGA.,.GRAM.);", GetParam()), "2000 kg");
  EXPECT_EQ(in_si("IFCPRESSUREMEASURE(2.)", "#10=IFCSIUNIT(*,.PRESSUREUNIT.,.HECTO.,.PASCAL.);", GetParam()), "200 Pa");
  EXPECT_EQ(in_si("IFCLENGTHMEASURE(2.)", "#10=(IFCNAMEDUNIT(*,.LENGTHUNIT.)IFCSIUNIT(.CENTI.,.METRE.));", GetParam()),
            "0.02 m");
  EXPECT_EQ(in_si("IFCTHERMODYNAMICTEMPERATUREMEASURE(21.)",
                  "#10=IFCSIUNIT(*,.THERMODYNAMICTEMPERATUREUNIT.,$,.DEGREE_CELSIUS.);", GetParam()),
            "294.15 K");
}

TEST_P(ValuesIn, ConversionsChain) {
  EXPECT_EQ(in_si("IFCLENGTHMEASURE(10.)", R"(
    #10=IFCCONVERSIONBASEDUNIT(#9,.LENGTHUNIT.,'FOOT',#11);
    #11=IFCMEASUREWITHUNIT(IFCRATIOMEASURE(12),#12);
    #12=IFCCONVERSIONBASEDUNIT(#9,.LENGTHUNIT.,'INCH',#13);
    #13=IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(25.4),#14);
    #14=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);)",
                  GetParam()),
            "3.048 m");
  EXPECT_EQ(in_si("IFCPLANEANGLEMEASURE(180.)", R"(
    #10=IFCCONVERSIONBASEDUNIT(#9,.PLANEANGLEUNIT.,'DEGREE',#11);
    #11=IFCMEASUREWITHUNIT(IFCPLANEANGLEMEASURE(0.017453292519943295),#12);
    #12=IFCSIUNIT(*,.PLANEANGLEUNIT.,$,.RADIAN.);)",
                  GetParam()),
            "3.14159265359 rad");
}

TEST_P(ValuesIn, DerivedUnitsMultiplyTheirElements) {
  EXPECT_EQ(in_si("IFCMASSDENSITYMEASURE(2.4)", R"(
    #10=IFCDERIVEDUNIT((#11,#12),.MASSDENSITYUNIT.,$);
    #11=IFCDERIVEDUNITELEMENT(#13,1);
    #12=IFCDERIVEDUNITELEMENT(#14,-3);
    #13=IFCSIUNIT(*,.MASSUNIT.,$,.GRAM.);
    #14=IFCSIUNIT(*,.LENGTHUNIT.,.CENTI.,.METRE.);)",
                  GetParam()),
            "2400 kg/m3");
  // Per degree Celsius is per kelvin.
  EXPECT_EQ(in_si("IFCTHERMALEXPANSIONCOEFFICIENTMEASURE(0.5)", R"(
    #10=IFCDERIVEDUNIT((#11),.THERMALEXPANSIONCOEFFICIENTUNIT.,$);
    #11=IFCDERIVEDUNITELEMENT(#12,-1);
    #12=IFCSIUNIT(*,.THERMODYNAMICTEMPERATUREUNIT.,$,.DEGREE_CELSIUS.);)",
                  GetParam()),
            "0.5 1/K");
}

TEST_P(ValuesIn, APropertysOwnUnitReplacesTheProjects) {
  const auto model = inline_model(wall_with("#10,#11,#12,#13,#14", R"(
    #10=IFCPROPERTYSINGLEVALUE('Single',$,IFCLENGTHMEASURE(15.),#20);
    #11=IFCPROPERTYLISTVALUE('List',$,(IFCLENGTHMEASURE(15.)),#20);
    #12=IFCPROPERTYENUMERATEDVALUE('Choice',$,(IFCLENGTHMEASURE(60.)),#21);
    #13=IFCPROPERTYSINGLEVALUE('Real',$,IFCREAL(15.),#20);
    #14=IFCPROPERTYSINGLEVALUE('Counted',$,IFCCONTEXTDEPENDENTMEASURE(4.),#22);
    #20=IFCSIUNIT(*,.LENGTHUNIT.,.CENTI.,.METRE.);
    #21=IFCPROPERTYENUMERATION('Modules',(IFCLENGTHMEASURE(60.)),#20);
    #22=IFCCONTEXTDEPENDENTUNIT(#9,.USERDEFINED.,'bricks');)"),
                                  GetParam());
  EXPECT_EQ(values_of(*model, 1), (Values{{"S.Single", "0.15 m"},
                                          {"S.List", "[0.15] m"},
                                          {"S.Choice", "[0.6] m"},
                                          {"S.Real", "0.15 m"},
                                          {"S.Counted", "4 bricks"}}));
}

TEST(Units, FahrenheitHasAnOffset) {
  for (const char* factor : {"1.8", "0.5555555555555556"}) {
    EXPECT_EQ(in_si("IFCTHERMODYNAMICTEMPERATUREMEASURE(68.)", fmt::format(R"(
      #10=IFCCONVERSIONBASEDUNITWITHOFFSET(#9,.THERMODYNAMICTEMPERATUREUNIT.,'Fahrenheit',#11,-459.67);
      #11=IFCMEASUREWITHUNIT(IFCTHERMODYNAMICTEMPERATUREMEASURE({}),#12);
      #12=IFCSIUNIT(*,.THERMODYNAMICTEMPERATUREUNIT.,$,.KELVIN.);)",
                                                                           factor)),
              "293.15 K");
  }
}

TEST(Units, FahrenheitIsKnownByNameWhereThereIsNoOffset) {
  EXPECT_EQ(in_si("IFCTHERMODYNAMICTEMPERATUREMEASURE(68.)", R"(
    #10=IFCCONVERSIONBASEDUNIT(#9,.THERMODYNAMICTEMPERATUREUNIT.,'DEGREE FAHRENHEIT',#11);
    #11=IFCMEASUREWITHUNIT(IFCRATIOMEASURE(0.5556),#12);
    #12=IFCSIUNIT(*,.THERMODYNAMICTEMPERATUREUNIT.,$,.KELVIN.);)",
                  "IFC2X3"),
            "293.15 K");
}

TEST(Units, ALevelIsNotScaledByItsOwnUnit) {
  const auto model = inline_model(wall_with("#10", R"(
    #10=IFCPROPERTYSINGLEVALUE('P',$,IFCSOUNDPOWERLEVELMEASURE(40.),#11);
    #11=IFCDERIVEDUNIT((#12),.SOUNDPOWERLEVELUNIT.,$);
    #12=IFCDERIVEDUNITELEMENT(#13,1);
    #13=IFCSIUNIT(*,.POWERUNIT.,.PICO.,.WATT.);)"));
  EXPECT_EQ(values_of(*model, 1).at("S.P"), "40 dB");
}

TEST(Units, MoneyKeepsItsCurrency) {
  EXPECT_EQ(in_si("IFCMONETARYMEASURE(9.5)", "#10=IFCMONETARYUNIT(.GBP.);", "IFC2X3"), "9.5 GBP");
  EXPECT_EQ(in_si("IFCMONETARYMEASURE(9.5)", "#10=IFCMONETARYUNIT('EUR');"), "9.5 EUR");
}

TEST(Units, ThatAreAbsentAreAssumedWithANote) {
  const auto model = inline_model(wall_with("#4", "#4=IFCPROPERTYSINGLEVALUE('P',$,IFCLENGTHMEASURE(2.75),$);", ""));
  EXPECT_EQ(values_of(*model, 1).at("S.P"), "2.75 m");
  EXPECT_TRUE(first_set(*model).properties[0].flaws.has(Flaw::kAssumedUnit));
  EXPECT_THAT(model->facts().notes, ElementsAre(HasSubstr("no units")));
}

TEST(Units, ThatAreCircularOrContradictoryAreNoted) {
  const auto circular = measured("IFCLENGTHMEASURE(2.)", "#10", R"(
    #10=IFCCONVERSIONBASEDUNIT(#9,.LENGTHUNIT.,'FOOT',#11);
    #11=IFCMEASUREWITHUNIT(IFCRATIOMEASURE(12.),#10);)");
  EXPECT_THAT(circular->facts().notes, Contains(HasSubstr("circular")));
  EXPECT_THAT(measured("$", "\xE9", "")->facts().notes, Contains(HasSubstr("unit é is missing")));
  const auto twice = measured("IFCLENGTHMEASURE(2.)", "#10,#11", R"(
    #10=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
    #11=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);)");
  EXPECT_EQ(values_of(*twice, 1).at("S.P"), "0.002 m");
  EXPECT_THAT(twice->facts().notes, ElementsAre(HasSubstr("the first is used")));
  EXPECT_EQ(to_json(twice->facts().units), R"({"length":"millimetre"})");
}

TEST_P(ValuesIn, AMaterialStandsAloneOrInAList) {
  EXPECT_THAT(materials_of(*made_of("#10=IFCMATERIAL('Oak');", GetParam()), 1), ElementsAre("material //Oak"));
  const auto list =
      made_of("#10=IFCMATERIALLIST((#12,#11));#11=IFCMATERIAL('Ash');#12=IFCMATERIAL('Brass');", GetParam());
  EXPECT_THAT(materials_of(*list, 1), ElementsAre("material //Brass", "material //Ash"));
}

TEST_P(ValuesIn, LayersComeThroughAUsageOrAType) {
  const auto model = made_of(R"(
    #3=IFCWALLTYPE(GUID);
    #4=IFCRELASSOCIATESMATERIAL(GUID,$,$,$,(#3),#11);
    #10=IFCMATERIALLAYERSETUSAGE(#11,.AXIS2.,.POSITIVE.,0.);
    #11=IFCMATERIALLAYERSET((#12,#13,#12),'Cavity');
    #12=IFCMATERIALLAYER(#14,102.5,$);
    #13=IFCMATERIALLAYER($,50.,.T.);
    #14=IFCMATERIAL('Brick');)",
                             GetParam());
  const std::vector<std::string> layers = {"layer Cavity//Brick 0.1025 m", "layer Cavity// 0.05 m",
                                           "layer Cavity//Brick 0.1025 m"};
  EXPECT_EQ(materials_of(*model, 1), layers);
  EXPECT_EQ(materials_of(*model, 3), layers);
  EXPECT_FALSE(model->materials(id_of(*model, 1))[1].flaws.any());
}

TEST(Materials, ConstituentsAndProfilesAreParts) {
  for (const char* schema : {"IFC4", "IFC4X3_ADD2"}) {
    const auto mixed = made_of(R"(
      #10=IFCMATERIALCONSTITUENTSET('Window',$,(#11));
      #11=IFCMATERIALCONSTITUENT('Frame',$,#12,0.25,$);
      #12=IFCMATERIAL('Oak',$,'Wood');)",
                               schema);
    EXPECT_THAT(materials_of(*mixed, 1), ElementsAre("constituent Window/Frame/Oak 0.25"));
    EXPECT_EQ(mixed->materials(id_of(*mixed, 1))[0].category, "Wood");
    const auto profiled = made_of(R"(
      #10=IFCMATERIALPROFILESETUSAGE(#11,5,$);
      #11=IFCMATERIALPROFILESET('Beam',$,(#12),$);
      #12=IFCMATERIALPROFILE('Web',$,#13,#14,$,$);
      #13=IFCMATERIAL('S355');
      #14=IFCISHAPEPROFILEDEF(.AREA.,'IPE200',$,100.,200.,5.6,8.5);)",
                                  schema);
    ASSERT_THAT(materials_of(*profiled, 1), ElementsAre("profile Beam/Web/S355"));
    EXPECT_EQ(profiled->profile_name(profiled->materials(id_of(*profiled, 1))[0].profile_ref), "IPE200");
  }
}

TEST(Materials, HaveProperties) {
  const auto sets = [](std::string_view statement, std::string_view schema) {
    const auto model = made_of(
        fmt::format("#10=IFCMATERIAL('Wool');#11=IFCPROPERTYSINGLEVALUE('P',$,IFCLENGTHMEASURE(4.),$);{}", statement),
        schema);
    return values_of(model->materials(id_of(*model, 1))[0].property_sets);
  };
  EXPECT_EQ(sets("#12=IFCMATERIALPROPERTIES('S',$,(#11),#10);", "IFC4"), (Values{{"S.P", "0.004 m"}}));
  EXPECT_EQ(sets("#12=IFCEXTENDEDMATERIALPROPERTIES(#10,(#11),$,'S');", "IFC2X3"), (Values{{"S.P", "0.004 m"}}));
  EXPECT_EQ(sets("#12=IFCGENERALMATERIALPROPERTIES(#10,$,$,40.);", "IFC2X3"),
            (Values{{"IfcGeneralMaterialProperties.MassDensity", "40 kg/m3"}}));
}

TEST(Materials, ThatAreMissingLeaveAGap) {
  EXPECT_THAT(materials_of(*made_of(""), 1), ElementsAre("gap //"));
  EXPECT_THAT(materials_of(*made_of("#10=IFCMATERIALLAYERSETUSAGE(#10);"), 1), ElementsAre("gap //"));
  EXPECT_THAT(materials_of(*made_of("#10=IFCMATERIALLIST((#99,#11));#11=IFCMATERIAL('Ash');"), 1),
              ElementsAre("gap //", "material //Ash"));
}

TEST(Materials, OfSeveralAssociationsEachCountOnce) {
  const auto model = made_of(R"(
    #3=IFCRELASSOCIATESMATERIAL(GUID,$,$,$,(#1),#11);
    #4=IFCRELASSOCIATESMATERIAL(GUID,$,$,$,(#1),#10);
    #5=IFCRELASSOCIATESMATERIAL(GUID,$,$,$,(#1),#11);
    #10=IFCMATERIAL('Ash');
    #11=IFCMATERIAL('Brass');)");
  EXPECT_THAT(materials_of(*model, 1), ElementsAre("material //Ash", "material //Brass"));
}

}  // namespace
}  // namespace bimq
