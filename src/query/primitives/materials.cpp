#include <algorithm>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "query/fields/stored.hpp"
#include "query/grouping.hpp"
#include "query/material_rows.hpp"
#include "query/material_volumes.hpp"
#include "query/primitives/all.hpp"
#include "query/primitives/group_keys.hpp"

namespace bimq {
namespace {

// The same for two elements exactly if they have the same materials, thicknesses, fractions and profiles.
std::string build_up_key(MaterialParts parts) {
  std::string key;
  for (const MaterialPart& part : parts) {
    key += fmt::format("{}\n{}\n{}\n{}\n", part.name, part.thickness.value_or(-1), part.fraction.value_or(-1),
                       part.profile_ref);
  }
  return key;
}

// Splits each group further, so that all its members are built alike.
std::vector<Group> split_by_build_up(const View& view, const Selection& selection, const std::vector<Group>& groups) {
  std::vector<Group> split;
  std::unordered_map<const MaterialPart*, std::string> keys;
  for (const Group& group : groups) {
    std::map<std::string_view, Group> alike;
    for (const size_t at : group.members) {
      const MaterialParts parts = view.materials(selection.elements[at]);
      const auto [key, added] = keys.try_emplace(parts.data());
      if (added) key->second = build_up_key(parts);
      alike[key->second].members.push_back(at);
    }
    for (auto& [key, part] : alike) split.push_back(std::move(part));
  }
  std::ranges::stable_sort(split, std::greater<>(), [](const Group& group) { return group.members.size(); });
  return split;
}

void list_properties(const View& view, std::string_view material, const MaterialPart& part, Datum& properties,
                     Answer& answer) {
  for (const PropertySet* set : part.property_sets) {
    for (const Property& property : set->properties) {
      const Found found = found_in(*set, property, Found::Origin::kOccurrence);
      answer.flaws.add(property.flaws, property.place());
      properties.push(with_line(view,
                                Datum::object()
                                    .set("material", material)
                                    .set("field", found.label())
                                    .set("value", found.value.datum())
                                    .set("unit", Datum::text_or_null(found.value.unit())),
                                property.place()));
    }
  }
}

// A row for each group and material.
Datum volumes_by_group(const View& view, const Selection& selection, std::span<const Column> keys,
                       std::span<const Group> groups, const MaterialVolumes& volumes) {
  Datum rows = Datum::list();
  for (const Group& group : groups) {
    Datum head = group_row(view, selection, keys, group);
    std::erase_if(*head.members(), [](const Datum::Member& member) { return member.first == "count"; });
    for (auto& [key, value] : *head.members()) {
      if (key == "material" || key == "elements") key.insert(0, "by_");
    }
    for (const auto& [name, use] : volumes.uses(group.members))
      rows.push(volumes.with_figures(Datum(head).set("material", name), use));
  }
  return rows;
}

void add_totals(const View& view, const Selection& selection, const MaterialVolumes& volumes, Answer& answer) {
  std::vector<size_t> all(selection.elements.size());
  std::iota(all.begin(), all.end(), 0);
  Datum::List totals;
  Datum properties = Datum::list();
  for (const auto& [name, use] : volumes.uses(all)) {
    totals.push_back(
        with_line(view, volumes.with_figures(Datum::object().set("material", name), use), use.first->material_place));
    list_properties(view, name, *use.first, properties, answer);
  }
  std::ranges::stable_sort(totals, std::greater<>(), [](const Datum& total) { return total["elements"].number(); });
  answer.summary.set("materials", std::move(totals))
      .set("unallocated_m3", volumes.unallocated())
      .set("volume_sources", volumes.sources().list("field", 10))
      .set("material_properties", std::move(properties));
}

// Counts and notes the elements with no material that a filter on material kept from the take-off.
size_t note_filtered_out(const View& view, const Arguments& arguments, const Selection& selection, Answer& answer) {
  Tally classes;
  for (const ElementId element : passing_but_for_material(view, arguments)) {
    if (!std::ranges::binary_search(selection.elements, element)) classes.add(view[element].ifc_class->name);
  }
  if (classes.empty()) return 0;
  answer.note(
      "The filter on material leaves out {} with no material at all, which may belong in the take-off: {}. "
      "`elements_missing_material` lists them.",
      counted(classes.total(), "element"), classes.text(8));
  return classes.total();
}

Answer run_materials(const View& view, const Arguments& arguments) {
  view.require_field("material", true);
  Answer answer;
  Selection selection = select(view, arguments, answer, {.usual = "IfcElement"});
  std::erase_if(selection.elements,
                [&](ElementId id) { return view[id].is_a("IfcElement") && !is_physical(view[id]); });
  const MaterialFilter filter(arguments);
  filter.narrow(view, selection, answer);
  const std::vector<Column> keys = group_keys(view, arguments, selection, {"type", "type_name"});
  for (const Column& key : keys) key.report_doubts(selection.elements, answer);

  Datum::List rows;
  size_t without = 0;
  const std::vector<Group> groups = group_by(view, selection, keys);
  for (const Group& group : split_by_build_up(view, selection, groups)) {
    const ElementId first = selection.elements[group.members[0]];
    Datum parts = material_rows(view, first);
    if (parts.items()->empty()) without += group.members.size();
    rows.push_back(group_row(view, selection, keys, group)
                       .set("thickness_m", total_thickness(view.materials(first)))
                       .set("materials", std::move(parts))
                       .set("examples", group_examples(view, selection, group)));
    answer.groups.push_back(group_members(selection, group));
  }
  if (without > 0) {
    answer.note("{}{} of {} have no material of their own or their type's; a whole's may be on its parts.",
                without == selection.elements.size() ? "No data recorded: " : "", without, selection.described());
  }
  without += note_filtered_out(view, arguments, selection, answer);
  answer.summary.set("count", selection.elements.size()).set("without_material", without);
  const MaterialVolumes volumes(view, selection, filter, arguments.text("quantity"), answer);
  add_totals(view, selection, volumes, answer);
  if (arguments.has("group_by"))
    answer.summary.set("materials_by_group", volumes_by_group(view, selection, keys, groups, volumes));
  answer.list_rows(std::move(rows));
  return answer;
}

}  // namespace

Primitive materials() {
  return {
      .name = "materials",
      .description =
          "Each build-up: ordered layers with thicknesses, constituents or profiles. The summary has each "
          "material's element count, volume (also by group_by) and properties.",
      .example = "type=IfcWall",
      .parameters = {{.name = "group_by", .kind = Parameter::Kind::kList, .description = "Fields (type,type_name)"},
                     {.name = "material", .description = "Only materials with this pattern in the name, in any case"},
                     {.name = "except", .description = "But not those with this one"},
                     {.name = "quantity",
                      .description = "The one field to share out, such as Geometry.Volume (else the best volume)"}},
      .run = run_materials,
      .filtered = true};
}

}  // namespace bimq
