#include "query/fields/column.hpp"
#include "query/primitives/all.hpp"

namespace bimq {
namespace {

Answer run(const View& view, const Arguments& arguments) {
  Answer answer;
  const Selection selection = select(view, arguments, answer);
  Tally classes;
  for (const ElementId element : selection.elements) classes.add(view[element].ifc_class->name);
  answer.summary.set("by_type", classes.list("type", classes.size()));

  std::vector<Column> columns;
  for (const std::string& name : arguments.list("fields")) {
    columns.emplace_back(Field(view, name), selection.elements).report(selection, answer);
  }
  answer.list_elements(view, selection.elements, [columns = std::move(columns)](size_t at, Datum& row) {
    for (const Column& column : columns) {
      row.set(column.field().spelling(), column[at].datum());
    }
  });
  return answer;
}

}  // namespace

Primitive elements_by_type() {
  return {.name = "elements_by_type",
          .description = "Lists and counts elements by class, storey or name, with any fields as further columns.",
          .example = "type=IfcDoor storey='Level 3' fields=OverallWidth,type_name",
          .parameters = {{.name = "fields", .kind = Parameter::Kind::kList, .description = "Fields to add as columns"}},
          .run = run,
          .filtered = true};
}

}  // namespace bimq
