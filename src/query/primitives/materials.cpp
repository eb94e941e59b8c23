#include <algorithm>
#include <map>

#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/fields/stored.hpp"
#include "query/grouping.hpp"
#include "query/material_rows.hpp"
#include "query/preferred_quantity.hpp"
#include "query/primitives/all.hpp"

namespace bimq {
namespace {

std::optional<double> total_thickness(MaterialParts parts) {
  Sum sum;
  for (const MaterialPart& part : parts) sum.add(part.thickness.value_or(0));
  return sum.value() > 0 ? std::optional(sum.value()) : std::nullopt;
}

// The same for two elements exactly if their rows of materials would read the same.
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

// What is known of one material over the selection.
struct Use {
  const MaterialPart* first = nullptr;
  size_t elements = 0;
  size_t with_volume = 0;
  size_t last = SIZE_MAX;
  Sum volume;
};

// Nothing where the file does not say how the element's volume divides.
std::optional<double> share_of(const MaterialPart& part, MaterialParts parts, std::optional<double> thickness) {
  if (thickness) return part.thickness.value_or(0) / *thickness;
  if (part.fraction) return part.fraction;
  const auto same = [&](const MaterialPart& other) { return other.name == part.name; };
  return std::ranges::all_of(parts, same) ? std::optional(1.0 / static_cast<double>(parts.size())) : std::nullopt;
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

void add_totals(const View& view, const Selection& selection, std::string_view quantity, Answer& answer) {
  const std::vector<std::optional<Found>> volumes =
      preferred_quantities(view, selection, kSolidVolume, quantity, answer);
  std::vector<bool> counted_whole(view.capacity());
  for (size_t at = 0; at < volumes.size(); ++at) {
    counted_whole[selection.elements[at]] = volumes[at] && !view.materials(selection.elements[at]).empty();
  }
  std::map<std::string_view, Use> uses;
  Tally bases;
  size_t layered = 0;
  size_t parts_left_out = 0;
  for (size_t at = 0; at < volumes.size(); ++at) {
    const MaterialParts parts = view.materials(selection.elements[at]);
    const std::optional<double> thickness = total_thickness(parts);
    const bool in_whole = std::ranges::any_of(view.links(Relation::kAggregates).to(selection.elements[at]),
                                              [&](const Link& link) { return counted_whole[link.from]; });
    const std::optional<Found> volume = in_whole || parts.empty() ? std::nullopt : volumes[at];
    if (in_whole && volumes[at]) ++parts_left_out;
    if (volume) bases.add(volume->label());
    if (volume && thickness && parts.size() > 1) ++layered;
    for (const MaterialPart& part : parts) {
      answer.flaws.add(part.flaws, part.place);
      if (part.name.empty()) continue;
      Use& use = uses.try_emplace(part.name, Use{.first = &part}).first->second;
      const std::optional<double> share = share_of(part, parts, thickness);
      if (volume && share) use.volume.add(volume->value.number().value_or(0) * *share);
      if (std::exchange(use.last, at) == at) continue;
      ++use.elements;
      if (volume && share) ++use.with_volume;
    }
  }

  Datum::List totals;
  Datum properties = Datum::list();
  for (const auto& [name, use] : uses) {
    totals.push_back(
        with_line(view,
                  Datum::object()
                      .set("material", name)
                      .set("elements", use.elements)
                      .set("volume_m3", use.with_volume > 0 ? Datum(round_significant(use.volume.value(), 6)) : Datum())
                      .set("without_volume", use.elements - use.with_volume),
                  use.first->material_place));
    list_properties(view, name, *use.first, properties, answer);
  }
  std::ranges::stable_sort(totals, std::greater<>(), [](const Datum& total) { return total["elements"].number(); });
  answer.summary.set("materials", std::move(totals))
      .set("volume_sources", bases.list("field", 10))
      .set("material_properties", std::move(properties));
  if (layered > 0)
    answer.note("The volume of {} is shared out by layer thickness, which is approximate at joints.",
                counted(layered, "layered element"));
  if (parts_left_out > 0)
    answer.note("The volumes leave out {}, whose whole is counted.", counted(parts_left_out, "part"));
}

Answer run_materials(const View& view, const Arguments& arguments) {
  view.require_field("material", true);
  Answer answer;
  Selection selection = select(view, arguments, answer, {.usual = "IfcElement"});
  std::erase_if(selection.elements,
                [&](ElementId id) { return view[id].is_a("IfcElement") && !is_physical(view[id]); });
  std::vector<Column> keys;
  for (const std::string& name :
       arguments.has("group_by") ? arguments.list("group_by") : std::vector<std::string>{"type", "type_name"}) {
    keys.emplace_back(Field(view, name), selection.elements).report_doubts(selection.elements, answer);
  }

  Datum::List rows;
  size_t without = 0;
  for (const Group& group : split_by_build_up(view, selection, group_by(view, selection, keys))) {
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
  answer.summary.set("count", selection.elements.size()).set("without_material", without);
  add_totals(view, selection, arguments.text("quantity"), answer);
  answer.list_rows(std::move(rows));
  return answer;
}

}  // namespace

Primitive materials() {
  return {.name = "materials",
          .description =
              "Each build-up: ordered layers with thicknesses, constituents or profiles. The summary has each "
              "material's element count, volume and properties.",
          .example = "type=IfcWall",
          .parameters = {{.name = "group_by", .kind = Parameter::Kind::kList, .description = "Fields (type,type_name)"},
                         {.name = "quantity",
                          .description = "The volume to share out (NetVolume, Volume, GrossVolume, geometry)"}},
          .run = run_materials,
          .filtered = true};
}

}  // namespace bimq
