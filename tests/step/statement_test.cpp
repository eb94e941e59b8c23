#include "step/statement.hpp"

#include <gmock/gmock.h>

#include "step/header.hpp"
#include "support/harness.hpp"

namespace bimq::step {
namespace {

using test::error_of;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Kind = Parameter::Kind;

std::unique_ptr<Statement> parsed(std::string_view text) {
  static const std::string kFileName = "test.ifc";
  auto statement = std::make_unique<Statement>();
  statement->parse(text, {.id = 12, .line = 7}, kFileName);
  return statement;
}

std::string string_of(std::string_view raw) {
  const auto statement = parsed(fmt::format("#12=A('{}',1);", raw));
  return statement->size() == 2 ? (*statement)[0].string() : "split in the wrong place";
}

std::optional<double> real_of(std::string_view raw) { return (*parsed(fmt::format("#12=A({});", raw)))[0].real(); }

std::vector<std::string> items_of(const Parameter& list) {
  std::vector<std::string> items;
  list.for_each([&](const Parameter& item) { items.emplace_back(item.raw()); });
  return items;
}

// A space before an item keeps it from the short cuts.
TEST(Lists, ReadTheSameWithAndWithoutSpaces) {
  constexpr std::array kItems = {"$",  "*",   "#7", "#12345678", "#123456789", "0",     "12345678", "123456789", "-4",
                                 "1.", "+2.", ".5", "1.E-3",     "1.D2",       "1E999", "nan",      ".T.",       "(1)"};
  const auto readings = [](const Parameter& list) {
    std::string all;
    list.for_each([&](const Parameter& item) {
      all += fmt::format("{} {} {} {};", static_cast<int>(item.kind()), item.reference().value_or(1),
                         item.integer().value_or(-1), item.real().value_or(-1));
    });
    return all;
  };
  for (const char* first : kItems) {
    for (const char* second : kItems) {
      const auto tight = parsed(fmt::format("#12=A(({},{}));", first, second));
      const auto spaced = parsed(fmt::format("#12=A(( {}, {}));", first, second));
      EXPECT_EQ(readings((*tight)[0]), readings((*spaced)[0]));
      if (std::array<double, 2> plain{}; (*tight)[0].plain_reals(plain)) {
        EXPECT_THAT(plain, ElementsAre(real_of(first), real_of(second)));
      }
    }
  }
}

TEST(Strings, QuotesAndBackslashesAreDoubled) {
  EXPECT_EQ(string_of(""), "");
  EXPECT_EQ(string_of("''"), "'");
  EXPECT_EQ(string_of("Porter''s; (lodge), #1=/* here */"), "Porter's; (lodge), #1=/* here */");
  EXPECT_EQ(string_of(R"(C:\\Temp\\)"), R"(C:\Temp\)");
  EXPECT_EQ(string_of(R"(\\S\\)"), R"(\S\)");
  EXPECT_EQ(string_of(R"(\\X2\\00E9\\X0\\)"), R"(\X2\00E9\X0\)");
}

TEST(Strings, PageEscapesAdd128InTheCodePage) {
  EXPECT_EQ(string_of(R"(\S\Drger)"), "Ärger");
  EXPECT_EQ(string_of(R"(Gr\S\v\S\_e)"), "Größe");
  EXPECT_EQ(string_of(R"(\S\' 12)"), "§ 12");
  EXPECT_EQ(string_of(R"(\S\')"), "§");
  EXPECT_EQ(string_of(R"(\S\''')"), "§'");
  EXPECT_EQ(string_of(R"(\S\\)"), "Ü");
  EXPECT_EQ(string_of(R"(\S\S\S\')"), "Ó§");
  EXPECT_EQ(string_of(R"(\PE\\S\*\S\U\S\b)"), "Њет");
  EXPECT_EQ(string_of(R"(\PB\\S\#\PA\\S\#)"), "Ł£");
  EXPECT_EQ(string_of(R"(\PC\\S\!\PD\\S\"\PF\\S\G\PG\\S\a\PH\\S\`\PI\\S\P)"), "Ħĸ\u0627α\u05D0Ğ");
}

TEST(Strings, HexadecimalEscapesAreUnicode) {
  EXPECT_EQ(string_of(R"(see \X\A7 4.1)"), "see § 4.1");
  EXPECT_EQ(string_of(R"(one\X\0Atwo)"), "one\ntwo");
  EXPECT_EQ(string_of(R"(\PE\\X\E9)"), "é");
  EXPECT_EQ(string_of(R"(Ph\X2\00F2\X0\ng h\X2\1ECD\X0\p)"), "Phòng họp");
  EXPECT_EQ(string_of(R"(\X2\03B103b2\X0\)"), "αβ");
  EXPECT_EQ(string_of(R"(\X4\0001F3E000000041\X0\)"), "\U0001F3E0A");
}

TEST(Strings, SurrogatesArePairedOrReplaced) {
  EXPECT_EQ(string_of(R"(\X2\D83CDFE0\X0\)"), "\U0001F3E0");
  EXPECT_EQ(string_of(R"(\X2\D83C\X0\\X2\DFE0\X0\)"), "\U0001F3E0");
  EXPECT_EQ(string_of(R"(\X2\D83C0041\X0\)"), "\uFFFDA");
  EXPECT_EQ(string_of(R"(\X4\00110000\X0\)"), "\uFFFD");
}

TEST(Strings, ABackslashThatStartsNoEscapeIsItself) {
  EXPECT_EQ(string_of(R"(C:\Users\Xaver\Plans)"), R"(C:\Users\Xaver\Plans)");
  EXPECT_EQ(string_of(R"(\X\G1 \X2\ end\)"), R"(\X\G1 \X2\ end\)");
}

TEST(Strings, LineBreaksAreNoPartOfThem) {
  EXPECT_EQ(string_of("Stair en\r\nclosure"), "Stair enclosure");
  EXPECT_EQ(string_of("\\X2\\03\nB1\\X\r0\\"), "α");
  EXPECT_EQ(string_of("it'\n's"), "it's");
}

TEST(Strings, RawBytesAreUtf8OrElseOfTheCodePage) {
  std::string storage;
  EXPECT_EQ(string_of("Süd 北"), "Süd 北");
  EXPECT_FALSE(decode_string("Süd 北", storage).has_legacy_bytes);
  EXPECT_EQ(string_of("c\xF4t\xE9"), "côté");
  EXPECT_TRUE(decode_string("c\xF4t\xE9", storage).has_legacy_bytes);
  EXPECT_EQ(string_of("\\PE\\\xC1\xE2"), "Ст");
  EXPECT_EQ(string_of("5 \x80"), "5 €");
  EXPECT_EQ(as_utf8("'\xE9 \\X\\E9 é'"), "'é \\X\\E9 é'");
}

TEST(Reals, AreReadAsExportersWriteThem) {
  const std::vector<std::pair<std::string_view, double>> cases = {{"0.", 0},
                                                                  {"-0.0", 0},
                                                                  {"+1.5", 1.5},
                                                                  {"1.E3", 1000},
                                                                  {"1.E+003", 1000},
                                                                  {"2.5e-2", 0.025},
                                                                  {"1E5", 1e5},
                                                                  {".5", 0.5},
                                                                  {"-.5", -0.5},
                                                                  {"007.50", 7.5},
                                                                  {"42", 42},
                                                                  {"1.5D2", 150},
                                                                  {"1.E-400", 0},
                                                                  {"IFCREAL( 2. )", 2},
                                                                  {"1.\n25", 1.25},
                                                                  {"0.1000000000000000055511151231257827", 0.1},
                                                                  {"1.7976931348623157E308", 1.7976931348623157E308}};
  for (const auto& [raw, value] : cases) EXPECT_EQ(real_of(raw), value) << raw;
}

TEST(Reals, ThatAreNotFiniteHaveNoValue) {
  for (const char* raw : {"nan", "NaN", "-nan(ind)", "inf", "-INF", "-1.#IND", "1.#INF", "1.#QNAN", "1.E999",
                          "IFCREAL(-nan(ind))", "$", "'1.5'"}) {
    EXPECT_EQ(real_of(raw), std::nullopt) << raw;
  }
}

TEST(Reals, ThatAreMalformedAreErrors) {
  for (const char* raw : {"1.2.3", "12abc", "1.E", "--1", "IFCREAL(1,5)"}) {
    EXPECT_THAT(error_of([&] { real_of(raw); }), StartsWith("test.ifc:7: cannot read #12")) << raw;
  }
}

TEST(Statement, TellsEachKindOfParameter) {
  const auto owner = parsed(R"(#12=A($,*,#18446744073709551615,'x',-9007199254740993,.t.,"0FF",(1),IFCLABEL('y'));)");
  const Statement& statement = *owner;
  std::vector<Kind> kinds(statement.size());
  for (size_t at = 0; at < kinds.size(); ++at) kinds[at] = statement[at].kind();
  EXPECT_THAT(kinds, ElementsAre(Kind::kNull, Kind::kNull, Kind::kReference, Kind::kString, Kind::kNumber,
                                 Kind::kEnumeration, Kind::kBinary, Kind::kList, Kind::kTyped));
  EXPECT_EQ(statement[2].reference(), UINT64_MAX);
  EXPECT_EQ(statement[4].integer(), -9007199254740993);
  EXPECT_EQ(statement[5].enumeration(), "T");
  EXPECT_EQ(statement[8].type_name(), "IFCLABEL");
  EXPECT_EQ(statement[8].string(), "y");
  EXPECT_TRUE(statement[9].is_null());
}

TEST(Statement, AllowsSpaceAndCommentsBetweenAnyTokens) {
  const auto statement = parsed("#12 /*(*/ = a\t( /*'*/ 1 /*,*/ , ( #1 ,\r\n#2/**/) , L /**/ ( 'x' ) ) /*)*/ ;");
  ASSERT_EQ(statement->size(), 3);
  EXPECT_EQ((*statement)[0].integer(), 1);
  EXPECT_THAT(items_of((*statement)[1]), ElementsAre("#1", "#2"));
  EXPECT_EQ((*statement)[2].string(), "x");
}

TEST(Statement, SplitsNestedLists) {
  const auto statement = parsed(R"-(#12=A(((1,2),(),(')','\S\'')),( ),$,#3,N((1,2)));)-");
  EXPECT_THAT(items_of((*statement)[0]), ElementsAre("(1,2)", "()", R"-((')','\S\''))-"));
  EXPECT_THAT(items_of((*statement)[1]), ElementsAre());
  EXPECT_THAT(items_of((*statement)[2]), ElementsAre());
  EXPECT_THAT(items_of((*statement)[3]), ElementsAre("#3"));
  EXPECT_THAT(items_of((*statement)[4]), ElementsAre("1", "2"));
}

TEST(Statement, HoldsAnyNumberOfParameters) {
  std::string text = "#12=A(0";
  for (int64_t last = 1; last < 200; ++last) {
    text += fmt::format(",{}", last);
    const auto statement = parsed(text + ");");
    ASSERT_EQ(statement->size(), last + 1);
    ASSERT_EQ((*statement)[last].integer(), last);
  }
}

TEST(Statement, SplitsAComplexInstanceIntoParts) {
  const auto statement = parsed("#12=( IFCNAMEDUNIT(*,.LENGTHUNIT.) NONE()IFCSIUNIT(.MILLI.,.METRE.));");
  ASSERT_EQ(statement->parts().size(), 3);
  EXPECT_TRUE(statement->parts()[1].parameters.empty());
  EXPECT_EQ(statement->parts()[2].keyword, "IFCSIUNIT");
  EXPECT_EQ(statement->parts()[2].parameters.at(1).enumeration(), "METRE");
}

TEST(Statement, NamesItselfWhenMalformed) {
  for (const char* text : {"#12=A;", "#12=A(1;", "#12=A((1);", "#12=A(1));", "#12=A(1 2);", "#12=A('x);", "#12=A(.T);",
                           "#12=A(1)x;", "#12=(A);"}) {
    EXPECT_THAT(error_of([&] { parsed(text); }), StartsWith("test.ifc:7: cannot read #12")) << text;
  }
}

TEST(Header, HasTheFieldsOfItsThreeStatements) {
  const std::string text =
      "\xEF\xBB\xBF/* ENDSEC; */ISO-10303-21;\r\nheader;\r\nFILE_DESCRIPTION(('View [A];','B'),'2;1');\r\n"
      "FILE_NAME(/* name */'a.ifc','2020-01-02T03:04:05',('Ann','Bj\\S\\xrn'),'Firm','Kit','CAD','Boss');\r\n"
      "OTHER('x');file_schema (('IFC4'));\r\nENDSEC;DATA;";
  const MemoryBytes file("test.ifc", text);
  ASSERT_TRUE(is_exchange_file(file));
  const Header header = read_header(file);
  EXPECT_THAT(header.description, ElementsAre("View [A];", "B"));
  EXPECT_EQ(header.name, "a.ifc");
  EXPECT_EQ(header.time_stamp, "2020-01-02T03:04:05");
  EXPECT_THAT(header.authors, ElementsAre("Ann", "Bjørn"));
  EXPECT_THAT(header.organizations, ElementsAre("Firm"));
  EXPECT_EQ(header.preprocessor, "Kit");
  EXPECT_EQ(header.originating_system, "CAD");
  EXPECT_THAT(header.schemas, ElementsAre("IFC4"));
  EXPECT_EQ(text.substr(header.end.offset), "DATA;");
  EXPECT_EQ(header.end.line, 6);
}

TEST(Header, MustBeThere) {
  EXPECT_THAT(error_of([] { read_header(MemoryBytes("test.ifc", "ISO-10303-21;\nDATA;\n#1=A();")); }),
              AllOf(StartsWith("test.ifc:2:"), HasSubstr("HEADER")));
}

}  // namespace
}  // namespace bimq::step
