#include "query/material_rows.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "query/answer.hpp"

namespace bimq {

Datum material_rows(const View& view, ElementId element) {
  constexpr std::array kRoles = {"material", "layer", "constituent", "profile"};
  Datum rows = Datum::list();
  for (const MaterialPart& part : view.materials(element)) {
    if (part.is_gap()) continue;
    Datum row = Datum::object();
    row.add("name", Datum::text_or_null(part.name)).add("thickness", part.thickness);
    if (part.thickness) row.add("unit", "m");
    row.add("role", kRoles.at(static_cast<size_t>(part.role)));
    if (part.fraction) row.add("fraction", part.fraction);
    if (!part.category.empty()) row.add("category", part.category);
    if (!part.part_name.empty() && part.part_name != part.name) row.add("part_name", part.part_name);
    if (const std::string profile = view.profile_name(part); !profile.empty()) row.add("profile", profile);
    if (!part.set_name.empty()) row.add("set_name", part.set_name);
    row.add("origin", view.inherits_materials(element) ? "type" : "occurrence");
    rows.push(with_line(view, std::move(row), part.place));
  }
  return rows;
}

std::vector<bool> elements_with_material(const View& view) {
  std::vector<bool> has(view.capacity());
  std::vector<ElementId> pending;
  for (const ElementId element : view.elements()) {
    const auto is_named = [](const MaterialPart& part) { return !trim(part.name).empty(); };
    if (std::ranges::any_of(view.materials(element), is_named)) pending.push_back(element);
  }
  while (!pending.empty()) {
    const ElementId element = pending.back();
    pending.pop_back();
    if (has[element]) continue;
    has[element] = true;
    for (const Link& link : view.links(Relation::kAggregates).to(element)) pending.push_back(link.from);
  }
  return has;
}

}  // namespace bimq
