#include <algorithm>

#include "query/material_rows.hpp"
#include "query/primitives/all.hpp"
#include "query/selection.hpp"
#include "query/tally.hpp"

namespace bimq {
namespace {

Answer run_elements_missing_material(const View& view, const Arguments& arguments) {
  view.require_field("material", true);
  Answer answer;
  Selection selection = select(view, arguments, answer, {.usual = "IfcElement", .confined = true});
  if (const size_t voids = std::erase_if(selection.elements, [&](ElementId id) { return !is_physical(view[id]); })) {
    answer.note("{} openings and virtual elements need no material, and were left out.", voids);
  }
  const std::vector<bool> has_material = elements_with_material(view);
  std::vector<ElementId> missing;
  Tally classes;
  for (const ElementId element : selection.elements) {
    for (const MaterialPart& part : view.materials(element)) answer.flaws.add(part.flaws, part.place);
    if (has_material[element]) continue;
    missing.push_back(element);
    classes.add(view[element].ifc_class->name);
  }
  if (missing.empty() && !selection.elements.empty()) {
    answer.note("All of {} have a material of their own, their type's or their parts'.", selection.described());
  }
  answer.summary.set("examined", selection.elements.size()).set("by_type", classes.list("type", classes.size()));
  answer.list_elements(view, std::move(missing));
  return answer;
}

}  // namespace

Primitive elements_missing_material() {
  return {.name = "elements_missing_material",
          .description = "Physical elements with no material of their own, their type's or their parts'.",
          .example = "type=IfcWall",
          .run = run_elements_missing_material,
          .filtered = true};
}

}  // namespace bimq
