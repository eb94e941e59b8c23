// How a workbook's rows are cited, alone and beside another file.
#include <gmock/gmock.h>

#include "query/call.hpp"
#include "render/formats.hpp"
#include "sources/draft/draft.hpp"

namespace bimq {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kLikeAGuid = "0aaaaaaaaaaaaaaaaaaaaa";

// A pump on row 5 of one sheet, with a value on row 5 of another.
View::File workbook(const std::string& name, std::string_view id = "Pump-1") {
  static const Repertoire kRepertoire;
  auto draft = std::make_unique<Draft>(std::make_shared<MemoryBytes>(name, "ab"), "Workbook", "RowName", kRepertoire);
  draft->facts.ids_are_local = true;
  draft->sheet_of = [](Extent extent) -> std::string_view { return extent.offset == 0 ? "Component" : "Attribute"; };
  const Draft::Handle pump = draft->add("IfcPump", id, draft->record(5, {0, 1}), "Component");
  const Place place = draft->record(5, {1, 1});
  Property flow = draft->property("Flow", Value::of_real(2), place);
  flow.flaws.add(Flaw::kAssumedUnit);
  draft->attach(pump, draft->make_set("Data", {&flow, 1}, place));
  return {name, finish(std::move(draft))};
}

std::string table(const View& view, std::string_view name, std::string_view key, std::string_view value) {
  const Primitive& primitive = primitive_named(name);
  return render_table(call(view, primitive, Arguments(primitive.parameters, Datum::object().set(key, value))));
}

TEST(Sheets, AValueIsCitedToItsOwnSheet) {
  const View view(workbook("a.xlsx").model);
  for (const std::string& text :
       {table(view, "elements_by_property", "property", "Flow"), table(view, "element_detail", "ids", "Pump-1"),
        table(view, "search", "words", "Flow"),
        table(view, "sql", "query", "SELECT id, value, line FROM properties")}) {
    EXPECT_THAT(text, HasSubstr("a.xlsx:Component:5"));
    EXPECT_THAT(text, HasSubstr("a.xlsx:Attribute:5"));
  }
  EXPECT_THAT(table(view, "run", "code", "return bim.element('Pump-1'):properties()"), HasSubstr("a.xlsx:Attribute:5"));
  EXPECT_THAT(table(view, "cite", "id", "#2"), HasSubstr("a.xlsx:Attribute:5"));
  EXPECT_THAT(table(view, "element_detail", "ids", "Pump-1"),
              HasSubstr("1 record, such as #2 on row 5 of sheet Attribute"));
}

TEST(Sheets, ALineThatTwoSheetsHaveIsNotGuessed) {
  const View view(workbook("a.xlsx").model);
  const std::string text =
      table(view, "sql", "query", "SELECT id, p.line FROM elements e JOIN properties p USING (id) WHERE e.line > 0");
  EXPECT_THAT(text, HasSubstr("select `source` and `sheet` beside it"));
}

TEST(Sheets, LocalIdsAreNeverMerged) {
  const View view(std::array{workbook("a.xlsx", kLikeAGuid), workbook("b.xlsx", kLikeAGuid)}, nullptr);
  const std::string text = table(view, "elements_by_type", "type", "IfcPump");
  EXPECT_THAT(text, HasSubstr("a.xlsx:Component:5"));
  EXPECT_THAT(text, HasSubstr("b.xlsx:Component:5"));
  EXPECT_THAT(text, Not(HasSubstr("GlobalId")));
}

}  // namespace
}  // namespace bimq
