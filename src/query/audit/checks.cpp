#include "query/audit/checks.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "query/audit/against_geometry.hpp"
#include "query/audit/swapped_sizes.hpp"
#include "query/fields/stored.hpp"
#include "query/material_rows.hpp"
#include "query/preferred_quantity.hpp"

namespace bimq {
namespace {

using Findings = std::vector<AuditFinding>;

template <typename Test>
std::vector<ElementId> those(const Selection& selection, Test test) {
  std::vector<ElementId> found;
  std::ranges::copy_if(selection.elements, std::back_inserter(found), test);
  return found;
}

// A finding for each class that has any.
Findings by_class(const View& view, std::span<const ElementId> elements, std::string_view what) {
  std::map<std::string_view, std::vector<ElementId>> classes;
  for (const ElementId element : elements) classes[view[element].ifc_class->name].push_back(element);
  Findings findings;
  for (auto& [name, members] : classes) findings.push_back({fmt::format("{} {}", name, what), std::move(members)});
  return findings;
}

Findings bad_ids(const View& view, const Selection& selection) {
  const auto with = [&](Flaw flaw) { return those(selection, [&](ElementId id) { return view[id].flaws.has(flaw); }); };
  return {
      {fmt::format("the {} is another element's too", view.id_word()), with(Flaw::kDuplicateId)},
      {view.id_word() == "GlobalId" ? "the GlobalId is not 22 base-64 characters" : "the id is missing or malformed",
       with(Flaw::kInvalidId)}};
}

Findings placeholders(const View& view, const Selection& selection) {
  view.load_properties(selection.elements);
  std::map<std::pair<std::string_view, std::string_view>, std::vector<ElementId>> fields;
  for (const ElementId element : selection.elements) {
    for_each_set(view, element, [&](const PropertySet& set, Found::Origin origin) {
      for (const Property& property : set.properties) {
        // A blank is plainly no value. It is text that looks like one which misleads.
        if (!property.unfilled || trim(property.value.text()).empty()) continue;
        if (origin == Found::Origin::kType && is_overridden(view, element, set, property)) continue;
        std::vector<ElementId>& members = fields[{set.name->text, property.name->text}];
        if (members.empty() || members.back() != element) members.push_back(element);
      }
    });
  }
  Findings findings;
  for (auto& [names, members] : fields) {
    findings.push_back({fmt::format("{}.{} holds a placeholder", names.first, names.second), std::move(members)});
  }
  return findings;
}

Findings dummy_areas(const View& view, const Selection& selection) {
  constexpr size_t kEnoughToTell = 3;
  const Selection spaces{.elements = those(selection, [&](ElementId id) { return view[id].is_a("IfcSpace"); })};
  Findings findings;
  for (const std::string_view name : split(kFloorArea.names, ' ')) {
    if (view.withholds(name, false)) continue;
    const Column column(Field(view, name), spaces.elements, Column::choose_number);
    std::map<double, std::vector<ElementId>> by_area;
    for (size_t at = 0; at < column.size(); ++at) {
      if (column[at].chosen()) by_area[column[at].found.value.number().value_or(0)].push_back(spaces.elements[at]);
    }
    // Hotel rooms are alike too: it takes all of the rooms, or a number that no room has.
    for (auto& [area, members] : by_area) {
      if (area > 0 && (members.size() < kEnoughToTell || (by_area.size() > 1 && area != 1))) continue;
      findings.push_back({fmt::format("{} is {} on each, which looks like a dummy", name, area), std::move(members)});
    }
  }
  return findings;
}

Findings against_geometry(const View& view, const Selection& selection) {
  std::map<std::string, std::vector<ElementId>> kinds;
  for (const Disagreement& one : disagreements_with_geometry(view, selection.elements))
    kinds[fmt::format("{} disagrees with {}", one.stored.label(), one.figure->field)].push_back(one.element);
  Findings findings;
  for (auto& [what, members] : kinds) {
    std::ranges::sort(members);
    findings.push_back({what, std::move(members)});
  }
  return findings;
}

Findings close_storeys(const View& view, const Selection& selection) {
  // In metres: more than rounding makes of one level, and less than a hall's height a thousand times too small.
  constexpr double kLeastGap = 1e-4;
  constexpr double kGreatestGap = 0.02;
  std::map<std::pair<ElementId, double>, std::vector<ElementId>> levels;  // By building and elevation.
  for (const ElementId storey : view.of_class("IfcBuildingStorey")) {
    if (const std::optional<double> level = view.elevation(storey))
      levels[{view[storey].parent, *level}].push_back(storey);
  }
  std::vector<bool> close(view.capacity());
  for (auto low = levels.begin(); low != levels.end() && std::next(low) != levels.end(); ++low) {
    const auto high = std::next(low);
    const double gap = high->first.second - low->first.second;
    if (high->first.first != low->first.first || gap < kLeastGap || gap >= kGreatestGap) continue;
    for (const auto level : {low, high}) {
      for (const ElementId storey : level->second) close[storey] = true;
    }
  }
  return {{"the storey is millimetres from the next: the unit of length may be wrong",
           those(selection, [&](ElementId id) -> bool { return close[id]; })}};
}

Findings unplaced(const View& view, const Selection& selection) {
  const auto is_unplaced = [&](ElementId id) {
    return view[id].storey == kNoElement && (is_physical(view[id]) || view[id].is_a("IfcSpace"));
  };
  return by_class(view, those(selection, is_unplaced), "is on no storey");
}

Findings missing_materials(const View& view, const Selection& selection) {
  const std::vector<bool> has = elements_with_material(view);
  return by_class(view, those(selection, [&](ElementId id) { return is_physical(view[id]) && !has[id]; }),
                  "has no material");
}

Findings missing_quantities(const View& view, const Selection& selection) {
  view.load_properties(selection.elements);
  const auto lacks = [&](ElementId id) {
    if (!view[id].is_a("IfcBuildingElement") && !view[id].is_a("IfcSpace") && !view[id].is_a("IfcFlowSegment"))
      return false;
    const auto has_quantities = [](const PropertySet* set) {
      return set->kind == PropertySet::Kind::kQuantities && !set->properties.empty();
    };
    return std::ranges::none_of(view.property_sets(id), has_quantities) &&
           view.links(Relation::kAggregates).from(id).empty();
  };
  return by_class(view, those(selection, lacks), "has no quantity set");
}

Findings proxies(const View& view, const Selection& selection) {
  return {{"a proxy: no count by class includes what it really is", those(selection, [&](ElementId id) {
             return view[id].is_a("IfcBuildingElementProxy") || view[id].is_a("IfcProxy");
           })}};
}

constexpr auto kChecks = std::to_array<Check>({
    {"ids", bad_ids},
    {"swapped_sizes", swapped_sizes, "Attributes.OverallWidth Attributes.OverallHeight"},
    {"close_storeys", close_storeys, "Attributes.Elevation"},
    {"dummy_areas", dummy_areas},
    {"geometry", against_geometry, "Geometry.Volume"},
    {"proxies", proxies},
    {"unplaced", unplaced},
    {"missing_materials", missing_materials, "material"},
    {"missing_quantities", missing_quantities},
    {"placeholders", placeholders},
});

}  // namespace

std::span<const Check> checks() { return kChecks; }

}  // namespace bimq
