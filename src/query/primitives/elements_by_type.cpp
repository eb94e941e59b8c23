#include "query/primitives/all.hpp"
#include "query/selection.hpp"
#include "query/tally.hpp"

namespace bimq {
namespace {

Answer run_elements_by_type(const View& view, const Arguments& arguments) {
  Answer answer;
  const Selection selection = select(view, arguments, answer, {.with_types = true});
  Tally classes;
  for (const ElementId element : selection.elements) classes.add(view[element].ifc_class->name);
  answer.summary.set("by_type", classes.list("type", classes.size()));

  // A room's name is its number, and its long name what it is.
  answer.list_elements(view, selection.elements, [&view, listed = selection.elements](size_t at, Datum& row) {
    if (const std::string_view name = view[listed[at]].long_name; !name.empty()) row.add("long_name", name);
  });
  return answer;
}

}  // namespace

Primitive elements_by_type() {
  return {.name = "elements_by_type",
          .description =
              "Lists and counts elements by class, storey or name, with any `fields` as further columns; `sort` ranks "
              "them.",
          .example = "type=IfcDoor storey='Level 3' fields=OverallWidth,type_name",

          .run = run_elements_by_type,
          .filtered = true};
}

}  // namespace bimq
