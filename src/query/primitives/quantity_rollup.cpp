#include "query/grouping.hpp"
#include "query/primitives/all.hpp"
#include "query/primitives/group_keys.hpp"
#include "query/sum_caveats.hpp"

namespace bimq {
namespace {

Answer run_quantity_rollup(const View& view, const Arguments& arguments) {
  Field quantity(view, arguments.text("quantity"));
  Answer answer;
  const Selection selection = select(view, arguments, answer);
  const Measure measure(view, selection, std::move(quantity));
  measure.report(answer);
  const std::vector<Column> keys = group_keys(view, arguments, selection);
  for (const Column& key : keys) key.report(selection, answer);
  note_sum_caveats(view, arguments, selection, measure, answer);

  const auto add_figures = [&](Datum& object, const Statistics& figures, size_t count) {
    object.set("count", count)
        .set("sum", figures.sum)
        .set("unit", Datum::text_or_null(measure.unit()))
        .set("without_quantity", count - figures.with_value);
  };
  Datum::List rows;
  for (const Group& group : group_by(view, selection, keys)) {
    Datum& row = rows.emplace_back(group_row(view, selection, keys, group));
    add_figures(row, measure.over(group.members), group.members.size());
    row.set("examples", group_examples(view, selection, group));
    answer.groups.push_back(group_members(selection, group));
  }
  add_figures(answer.summary, measure.overall(), selection.elements.size());
  answer.summary.set("sources", measure.column().sources().list("field", 10));
  answer.list_rows(std::move(rows));
  return answer;
}

}  // namespace

Primitive quantity_rollup() {
  return {.name = "quantity_rollup",
          .description = "Sums one quantity for each group, in SI, with how many members had none.",
          .example = "type=IfcWall quantity=NetVolume group_by=storey_name",
          .parameters = {{.name = "quantity", .description = "A numeric field, such as NetVolume", .required = true},
                         {.name = "group_by", .kind = Parameter::Kind::kList, .description = "Fields (type)"}},
          .run = run_quantity_rollup,
          .filtered = true};
}

}  // namespace bimq
