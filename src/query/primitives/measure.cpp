#include "query/primitives/all.hpp"
#include "query/selection.hpp"

namespace bimq {
namespace {

Answer run(const View& view, const Arguments& arguments) {
  Answer answer;
  const Selection selection = select(view, arguments, answer);
  view.load_measures(selection.elements);
  answer.list_elements(view, selection.elements, [&view, elements = selection.elements](size_t at, Datum& row) {
    const geometry::Measures& measures = view.measures(elements[at]);
    row.add("volume", measures.volume).add("surface_area", measures.surface_area);
    row.add("box", measures.box ? Datum(Datum::List(measures.box->begin(), measures.box->end())) : Datum());
    row.add("status", name_of(measures.quality.status)).add("reason", Datum::text_or_null(measures.quality.reason));
  });
  return answer;
}

}  // namespace

Primitive measure() {
  return {
      .name = "measure", .description = "Measures shapes.", .example = "type=IfcWall", .run = run, .filtered = true};
}

}  // namespace bimq
