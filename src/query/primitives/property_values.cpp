#include "query/grouping.hpp"
#include "query/primitives/all.hpp"

namespace bimq {
namespace {

Answer run_property_values(const View& view, const Arguments& arguments) {
  Field field(view, arguments.text("property"), arguments.text("pset"));
  Answer answer;
  const Selection selection = select(view, arguments, answer);
  const Column column(std::move(field), selection.elements);
  column.report(selection, answer);

  Datum::List rows;
  for (const Group& group : group_by(view, selection, {&column, 1}, /*by_name_only=*/true)) {
    const Column::Cell& cell = column[group.members[0]];
    if (!cell.chosen()) continue;
    answer.groups.push_back(group_members(selection, group));
    rows.push_back(Datum::object()
                       .set("value", cell.datum())
                       .set("unit", Datum::text_or_null(cell.found.value.unit()))
                       .set("count", group.members.size())
                       .set("examples", group_examples(view, selection, group)));
  }
  const size_t with_value = column.count(Column::State::kChosen);
  answer.summary.set("examined", column.size())
      .set("with_value", with_value)
      .set("without_value", column.size() - with_value)
      .set("unfilled", column.count(Column::State::kUnfilled))
      .set("sources", column.sources().list("field", 10));
  answer.list_rows(std::move(rows));
  return answer;
}

}  // namespace

Primitive property_values() {
  return {.name = "property_values",
          .description = "Each distinct value of a field with its count, and how many elements have none.",
          .example = "type=IfcDoor property=FireRating",
          .parameters = {{.name = "property", .description = "A field, such as FireRating", .required = true},
                         {.name = "pset", .description = "Only in this set"}},
          .run = run_property_values,
          .filtered = true};
}

}  // namespace bimq
