// Whole files: the fixtures, what is refused, and what damage does.

#include <gmock/gmock.h>

#include <algorithm>
#include <thread>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/zip_writer.hpp"
#include "support/dice.hpp"
#include "support/harness.hpp"
#include "support/models.hpp"

namespace bimq {
namespace {

using test::error_of;
using test::fixture_model;
using test::fixture_text;
using test::id_named;
using test::ifc_text;
using test::open_text;
using test::read_everything;
using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr std::array kOffices = {"office.ifc", "office-2x3.ifc", "office-4x3.ifc"};
constexpr std::array kFixtures = {"office.ifc", "office-2x3.ifc", "office-4x3.ifc", "legacy-imperial.ifc"};

std::string refusal(std::string text) {
  return error_of([&] { open_text(std::move(text)); });
}

size_t count_of(const Model& model, schema::Term ifc_class, std::string_view storey = {}) {
  return std::ranges::count_if(model.elements(), [&](const Element& element) {
    return element.is_a(ifc_class) && (storey.empty() || element.storey == id_named(model, storey));
  });
}

test::Values values_at(const Model& model, ElementId id) { return test::values_of(model.property_sets(id)); }

TEST(Fixtures, TheOfficeIsTheSameInEverySchema) {
  for (const char* name : kOffices) {
    SCOPED_TRACE(name);
    const auto model = fixture_model(name);
    EXPECT_EQ(count_of(*model, "IfcProduct"), 185);
    EXPECT_EQ(count_of(*model, "IfcElement"), 150);
    EXPECT_EQ(count_of(*model, "IfcDoor", "Level 3"), 7);
    EXPECT_EQ(count_of(*model, "IfcOpeningElement", "Level 2"), 17);
    EXPECT_EQ(model->links(Relation::kIsBoundedBy).all().size(), 155);
    EXPECT_EQ(model->elevation(id_named(*model, "Level 3")), 6);
    EXPECT_EQ(values_at(*model, id_named(*model, "Door-302"))["Pset_DoorCommon.FireRating"], R"("EI60")");
    EXPECT_EQ(values_at(*model, id_named(*model, "Door-302"))["Pset_Tender.BidPrice"], "1725.5 EUR");
    EXPECT_TRUE(model->materials(id_named(*model, "Wall-209")).empty());
    EXPECT_EQ(model->elements()[id_named(*model, "Radiator-1")].storey, id_named(*model, "Level 1"));
    EXPECT_EQ(model->elements()[id_named(*model, "Phòng họp")].storey, id_named(*model, "Level 2"));
    EXPECT_EQ(model->georeference()["latitude_deg"].number(), 50);
    EXPECT_THAT(model->facts().notes, IsEmpty());
  }
}

TEST(Fixtures, TheAnnexIsInFeet) {
  const auto model = fixture_model("legacy-imperial.ifc");
  EXPECT_EQ(count_of(*model, "IfcProduct"), 39);
  EXPECT_EQ(model->elevation(id_named(*model, "Second Floor")), 3.048);
  EXPECT_THAT(values_at(*model, id_named(*model, "Closet 103")),
              Contains(testing::Pair(testing::EndsWith(".NetFloorArea"), "6.5032128 m2")));
  const ElementId style = model->elements()[id_named(*model, "Door-101")].type;
  EXPECT_EQ(values_at(*model, style)["Pset_DoorCommon.FireRating"], R"("90 min")");
}

TEST(Fixtures, EachCitedLineHoldsItsStatement) {
  for (const char* name : kFixtures) {
    const std::string text = fixture_text(name);
    std::vector<size_t> starts = {0, 0};
    for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) starts.push_back(at + 1);
    const auto model = fixture_model(name);
    for (ElementId id = 0; id < model->elements().size(); ++id) {
      const Element& element = model->elements()[id];
      const std::string statement = model->statement_of(id, nullptr).text;
      ASSERT_EQ(text.substr(starts.at(element.line), statement.size()), statement);
      ASSERT_THAT(statement, AllOf(StartsWith(fmt::format("#{}=", element.ref)), HasSubstr(std::string(element.id))));
    }
  }
}

TEST(Fixtures, ReadTheSameAtAnyThreadCountAndBlockSize) {
  for (const char* name : kFixtures) {
    const std::string text = fixture_text(name);
    const std::string expected = read_everything(*open_text(text));
    for (const size_t threads : {1, 3}) {
      const test::ThreadCount count(threads);
      for (const size_t block_bytes : {1, 100}) {
        const auto model = open_text(text, {.scan = {.block_bytes = block_bytes, .segment_bytes = 1000}});
        EXPECT_TRUE(read_everything(*model) == expected) << name << " " << threads << " " << block_bytes;
      }
    }
  }
}

TEST(Fixtures, ReadTheSameFromSeveralThreadsAtOnce) {
  const std::string expected = read_everything(*fixture_model("office.ifc"));
  const auto model = fixture_model("office.ifc");
  std::array<std::string, 4> found;
  std::vector<std::jthread> threads;
  threads.reserve(found.size());
  for (std::string& one : found) threads.emplace_back([&] { one = read_everything(*model); });
  threads.clear();
  for (const std::string& one : found) EXPECT_TRUE(one == expected);
}

TEST(Fixtures, HaveTheSameValuesWhenWrappedAtAnyColumn) {
  const std::string text = fixture_text("office.ifc");
  const auto model = open_text(text);
  for (const size_t width : {1, 7, 72}) {
    std::string wrapped = "\xEF\xBB\xBF";
    for (size_t at = 0; at < text.size(); at += width) wrapped += text.substr(at, width) + "\r\n";
    const auto other = open_text(wrapped);
    ASSERT_EQ(other->elements().size(), model->elements().size());
    for (ElementId id = 0; id < model->elements().size(); ++id) {
      ASSERT_EQ(other->elements()[id].name, model->elements()[id].name);
      ASSERT_EQ(values_at(*other, id), values_at(*model, id));
    }
  }
}

TEST(Header, NamesTheSchemaAndOthersReadAsTheNearest) {
  struct Case {
    const char* declared;
    const char* read_as;
    bool noted;
  };
  for (const auto& [declared, read_as, noted] : std::to_array<Case>({{"IFC2X3", "IFC2X3", false},
                                                                     {"ifc4", "IFC4", false},
                                                                     {"IFC4X3", "IFC4X3", false},
                                                                     {"IFC4X3_ADD2", "IFC4X3", false},
                                                                     {"IFC2X2_FINAL", "IFC2X3", true},
                                                                     {"IFC2X_FINAL", "IFC2X3", true},
                                                                     {"IFC2X4_RC3", "IFC4", true},
                                                                     {"IFC4X1", "IFC4", true},
                                                                     {"IFC4X3_RC2", "IFC4X3", true}})) {
    const auto model = test::inline_model("#1=IFCWALL(GUID);", declared);
    EXPECT_EQ(model->facts().declared_schema, declared);
    EXPECT_EQ(model->facts().schema->name(), read_as) << declared;
    EXPECT_EQ(join(model->facts().notes).find(declared) != std::string::npos, noted) << declared;
  }
}

TEST(Header, GivesTheAuthoringToolUnlessAnApplicationDoes) {
  const auto open = [](std::string_view statements) {
    return open_text(fmt::format(
        "ISO-10303-21;HEADER;FILE_NAME('a','2020-01-02',('Ann'),('Firm'),'Kit','Exporter','');"
        "FILE_SCHEMA(('IFC4'));ENDSEC;DATA;#1=IFCWALL('',$,'Basic Wall:Brick:1234');{}ENDSEC;END-ISO-10303-21;",
        statements));
  };
  EXPECT_EQ(open("")->facts().authoring_tool, "Exporter");
  const auto model = open("#2=IFCAPPLICATION($,'2024','Autodesk Revit','Revit');");
  EXPECT_EQ(model->facts().authoring_tool, "Autodesk Revit 2024");
  EXPECT_EQ(model->facts().header["author"].text(), "Ann");
  EXPECT_EQ(model->facts().header["time_stamp"].text(), "2020-01-02");
  EXPECT_EQ(model->elements()[0].family, "Basic Wall");
}

TEST(Refusals, SayWhatTheFileIsInstead) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "empty"},
      {" \r\n", "empty"},
      {"<?xml version='1.0'?>", "XML"},
      {"{}", "JSON"},
      {std::string("\xFF\xFE"
                   "I\0S\0O\0-\0",
                   10) +
           "10303-21;",
       "UTF-16"},
      {"<?xml version='1.0'?><ifcXML>", "ifcXML"},
      {R"({"header": {"ifcxVersion": "1"}})", "IFC5"},
      {"PAR1", "Parquet"},
      {"\xD0\xCF\x11\xE0", ".rvt"},
      {"\x1F\x8B\x08", "gzip"},
      {"version https://git-lfs", "LFS"},
      {"%PDF-1.7", "not an IFC file"},
      {std::string(5000, '\0'), "not an IFC file"},
      {"/* a C header */", "not an IFC file"},
      {ifc_text(""), "empty"},
      {ifc_text("#1=A();", "AUTOMOTIVE_DESIGN"), "not IFC"},
      {ifc_text("#1=A();", ""), "no schema"},
  };
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(refusal(text), AllOf(StartsWith("test.ifc:1: "), HasSubstr(cause)));
  }
}

TEST(Refusals, DoNotFallOnALongLeadingComment) {
  for (const size_t length : {500, 505, 4085, 4096, 100'000}) {
    EXPECT_EQ(refusal("/*" + std::string(length, 'x') + "*/" + ifc_text("#1=IFCWALL(GUID);")), "no error") << length;
  }
}

TEST(Refusals, CallAFileThatIsCutAtAnyByteTruncated) {
  const std::string text = ifc_text("\n#1=IFCWALL(GUID,$,'It''s; \\S\\'');/* c */\r\n#2=IFCSLAB(GUID);");
  for (size_t size = 1; size <= text.rfind(';'); ++size) {
    ASSERT_THAT(refusal(text.substr(0, size)), ContainsRegex("^test.ifc:[1-5]: .*truncated")) << size;
  }
  EXPECT_THAT(refusal(text.substr(0, text.find("SLAB"))), StartsWith("test.ifc:3: "));
}

TEST(Refusals, SpareTwoJoinedFilesWithANote) {
  const auto model = open_text(ifc_text("#1=IFCWALL(GUID);") + ifc_text("#2=IFCWALL(GUID);"));
  EXPECT_EQ(model->elements().size(), 1);
  EXPECT_THAT(model->facts().notes, Contains(HasSubstr("joined")));
}

TEST(Zip, ReadsAsItsOneModel) {
  const std::string text = fixture_text("office.ifc");
  const auto model = open_text(zipped({{"read me.txt", "x"}, {"a/Office.IFC", text}, {"__MACOSX/._Office.ifc", "x"}}));
  EXPECT_EQ(model->facts().name, "test.ifc");
  EXPECT_TRUE(read_everything(*model) == read_everything(*open_text(text)));
}

TEST(Zip, IsRefusedWithoutExactlyOneSoundModel) {
  const std::string text = fixture_text("legacy-imperial.ifc");
  EXPECT_THAT(refusal(zipped({{"a.txt", text}})), HasSubstr("no .ifc file"));
  EXPECT_THAT(refusal(zipped({{"a.ifc", text}, {"b.ifc", text}})), HasSubstr(R"("a.ifc", "b.ifc")"));
  EXPECT_THAT(refusal(zipped({{"a.ifc", text.substr(0, 5000)}})), HasSubstr("truncated"));
  std::string archive = zipped({{"a.ifc", text}});
  EXPECT_THAT(refusal(archive.substr(0, archive.size() / 2)), AllOf(StartsWith("test.ifc"), HasSubstr("zip")));
  archive[archive.size() / 2] ^= 1;
  EXPECT_THAT(refusal(archive), AllOf(StartsWith("test.ifc"), HasSubstr("zip")));
}

// Changes bytes, or points a reference elsewhere, which leaves the file well formed and so reaches further.
void mutate(std::string& text, test::Dice& dice) {
  constexpr std::array kInserts = {"", "'", "(", ")", ",", "$", "#", ".", "-", "\\", "9E99", "()", "/*", "\xFF"};
  const size_t at = dice.below(text.size());
  const size_t reference = text.find(",#", at);
  if (dice.one_in(2) && reference != std::string::npos) {
    const size_t digits = text.find_first_not_of("0123456789", reference + 2) - reference - 2;
    text.replace(reference + 2, digits, std::to_string(dice.below(500)));
  } else if (dice.one_in(2)) {
    text[at] = static_cast<char>(dice.any());
  } else {
    const size_t removed = dice.below(3);
    text.replace(at, removed, dice.pick(kInserts));
  }
}

TEST(Damage, GivesValidTextOrAnInputErrorWithALine) {
  size_t answered = 0;
  for (const char* name : {"office.ifc", "legacy-imperial.ifc"}) {
    const std::string original = fixture_text(name);
    for (uint64_t seed = 1; seed <= test::rounds(150); ++seed) {
      SCOPED_TRACE(fmt::format("{}, seed {}", name, seed));
      test::Dice dice(seed);
      std::string text = original;
      for (uint64_t edits = 1 + dice.below(8); edits > 0; --edits) mutate(text, dice);
      std::string read;
      const std::string error = error_of([&] { read = read_everything(*open_text(text)); });
      ASSERT_TRUE(is_utf8(read));
      ASSERT_THAT(error, ContainsRegex("^(no error|test.ifc:[1-9][0-9]*: )"));
      if (!read.empty()) ++answered;
    }
  }
  EXPECT_GT(answered, test::rounds(50));
}

}  // namespace
}  // namespace bimq
