#include <algorithm>

#include "base/text.hpp"
#include "query/fields/column.hpp"
#include "query/fields/derived.hpp"
#include "query/fields/profile.hpp"
#include "query/primitives/all.hpp"

namespace bimq {
namespace {

// Those whose value needs no shapes, which are too costly for a list of fields.
std::vector<ElementId> cheap_ones(const View& view, const BuiltIn& built_in, std::span<const ElementId> all) {
  std::vector<ElementId> elements(all.begin(), all.end());
  if (built_in.find != derive_is_external) return elements;
  view.load_properties(all);
  std::vector<Found> stated;
  std::erase_if(elements, [&](ElementId element) {
    stated.clear();
    stated_is_external(view, element, stated);
    return stated.empty();
  });
  return elements;
}

std::vector<FieldProfile> profile_built_ins(const View& view, std::span<const ElementId> all) {
  std::vector<FieldProfile> profiles;
  for (const BuiltIn& built_in : built_ins()) {
    if (built_in.name == "id" || built_in.costly || view.withholds(built_in.name, !built_in.computed())) continue;
    const std::vector<ElementId> elements = cheap_ones(view, built_in, all);
    const Column column(Field(view, built_in.name), elements);
    FieldProfile profile;
    for (size_t at = 0; at < column.size(); ++at) {
      if (column[at].chosen()) profile.add(elements[at], column[at].found);
    }
    profile.first.set = {};
    profile.first.name = built_in.name;
    profile.settle();
    if (profile.filled > 0) profiles.push_back(std::move(profile));
  }
  return profiles;
}

// These are among the built-in fields already.
bool repeats_built_in(const Found& found) {
  return found.set_kind == PropertySet::Kind::kAttributes && find_built_in(name_key(found.name)) != nullptr;
}

Datum row_of(const View& view, const FieldProfile& profile) {
  Datum row = Datum::object().set("field", profile.first.label()).set("count", profile.filled);
  if (profile.unfilled > 0) row.add("unfilled", profile.unfilled);
  if (profile.redacted > 0) row.add("redacted", profile.redacted);
  if (profile.from_type > 0) row.add("from_type", profile.from_type);
  row.add("unit", profile.mixed_units ? Datum("mixed") : Datum::text_or_null(profile.first.value.unit()));
  const bool ranged = profile.min && !profile.mixed_units;
  if (ranged) row.add("min", profile.min).add("max", profile.max);
  if (!ranged || profile.min != profile.max) row.add("samples", profile.sample_list);
  row.add("examples", examples(view, {&profile.first_element, 1}));
  return row;
}

Answer run_fields(const View& view, const Arguments& arguments) {
  Answer answer;
  const Selection selection = select(view, arguments, answer);
  std::vector<FieldProfile> profiles = profile_built_ins(view, selection.elements);
  for (FieldProfile& profile : profile_stored(view, selection.elements)) {
    profile.settle();
    if (!repeats_built_in(profile.first)) profiles.push_back(std::move(profile));
  }
  const size_t all = profiles.size();
  if (const std::vector<std::string> parts = arguments.list("contains"); !parts.empty()) {
    std::erase_if(profiles, [&](const FieldProfile& profile) {
      const std::string key = name_key(fold_accents(profile.first.label()));
      return std::ranges::none_of(
          parts, [&](const std::string& part) { return key.find(name_key(fold_accents(part))) != std::string::npos; });
    });
    if (profiles.empty()) {
      answer.note("None of the {} of {} has {} in its name.", counted(all, "field"), selection.described(),
                  in_quotes(join(parts)));
    }
  }
  std::ranges::stable_sort(profiles, std::greater<>(), &FieldProfile::filled);

  Datum::List rows;
  for (const FieldProfile& profile : profiles) rows.push_back(row_of(view, profile));
  answer.summary.set("elements", selection.elements.size()).set("fields", all);
  answer.list_rows(std::move(rows));
  return answer;
}

}  // namespace

Primitive fields() {
  return {
      .name = "fields",
      .description = "Which fields these elements have: how many fill each, its unit, range and sample values.",
      .example = "type=IfcDoor contains=fire,width",
      .parameters = {{.name = "contains", .kind = Parameter::Kind::kList, .description = "Parts of the field's name"}},
      .run = run_fields,
      .filtered = true,
      .rows_have_members = false};
}

}  // namespace bimq
