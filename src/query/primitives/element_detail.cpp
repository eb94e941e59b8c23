#include <algorithm>

#include "base/text.hpp"
#include "query/audit/against_geometry.hpp"
#include "query/fields/stored.hpp"
#include "query/material_rows.hpp"
#include "query/primitives/all.hpp"
#include "query/selection.hpp"

namespace bimq {
namespace {

constexpr size_t kDefaultMaxIds = 50;

Datum property_row(const View& view, const Found& found) {
  Datum row = Datum::object(8);
  row.add("pset", found.set)
      .add("name", found.name)
      .add("value", found.value.datum())
      .add("unit", Datum::text_or_null(found.value.unit()))
      .add("origin", found.origin == Found::Origin::kType ? "type" : "occurrence");
  row = with_line(view, std::move(row), found.place);
  if (found.unfilled) row.add("unfilled", true);
  if (found.redacted()) row.add("redacted", true);
  return row;
}

void add_stored(const View& view, ElementId element, Datum& row) {
  std::vector<Found> stored;
  all_stored(view, element, stored);
  Datum attributes = Datum::object();
  Datum properties = Datum::list();
  for (const Found& found : stored) {
    if (found.set_kind != PropertySet::Kind::kAttributes) {
      properties.push(property_row(view, found));
    } else if (constexpr std::array kShown = {"Name", "LongName", "Description", "Tag", "ObjectType", "PredefinedType"};
               std::ranges::count(kShown, found.name) == 0) {
      attributes.set(found.name, found.value.datum());
    }
  }
  row.add("attributes", std::move(attributes)).add("properties", std::move(properties));
}

void add_details(const View& view, ElementId element, Datum& row) {
  const Element& record = view[element];
  row.add("predefined_type", Datum::text_or_null(record.predefined_type))
      .add("type_name", Datum::text_or_null(view.name_of(record.type)));
  const auto add_if_any = [&](std::string_view key, Datum value) {
    if (!plain_text(value).empty()) row.add(key, std::move(value));
  };
  add_if_any("type_ref", record.type != kNoElement ? view.name_of_ref(view[record.type].ref) : "");
  add_if_any("family", record.family);
  add_if_any("long_name", record.long_name);
  add_if_any("description", record.description);
  add_if_any("object_type", record.object_type);
  add_if_any("space_name", view.name_of(record.space));

  Datum groups = Datum::list();
  for (const Link& link : view.links(Relation::kGroups).to(element)) {
    const Element& group = view[link.from];
    groups.push(
        with_line(view, Datum::object().set("type", group.ifc_class->name).set("name", group.name), group.place()));
  }
  add_if_any("groups", std::move(groups));
  Datum classifications = Datum::list();
  for (const Classification& one : view.classifications(element)) {
    classifications.push(with_line(
        view, Datum::object().set("system", one.system).set("code", one.code).set("name", one.name), one.place));
  }
  add_if_any("classifications", std::move(classifications));
  row.add("materials", material_rows(view, element));
  add_stored(view, element, row);
}

void tally_flaws(const View& view, std::span<const ElementId> elements, FlawTally& flaws) {
  std::vector<Found> flawed;
  for (const ElementId element : elements) {
    find_stored(view, element, [](const PropertySet&, const Property& one) { return one.flaws.any(); }, flawed);
    add_set_flaws(view, element, flaws);
    for (const MaterialPart& part : view.materials(element)) flaws.add(part.flaws, part.place);
  }
  for (const Found& found : flawed) flaws.add(found.flaws, found.place);
}

// `disagreements` are by element.
Datum disagreement_rows(const View& view, std::span<const Disagreement> disagreements, ElementId element) {
  Datum rows = Datum::list();
  for (const Disagreement& one : std::ranges::equal_range(disagreements, element, {}, &Disagreement::element)) {
    rows.push(with_line(view,
                        Datum::object()
                            .set("field", one.stored.label())
                            .set("stored", one.stored.value.datum())
                            .set("computed", one.computed)
                            .set("computed_as", one.figure->field)
                            .set("unit", one.stored.value.unit()),
                        one.stored.place));
  }
  return rows;
}

Answer run_element_detail(const View& view, const Arguments& arguments) {
  Answer answer;
  std::vector<std::string> ids = arguments.list("ids");
  if (const size_t most = arguments.count("max_ids", kDefaultMaxIds); ids.size() > most) {
    answer.note("Only the first {} of {} ids were looked up; raise max_ids for the rest.", most, ids.size());
    ids.resize(most);
  }
  const std::vector<ElementId> elements = elements_with_ids(view, ids, answer);
  view.load_properties(elements);
  tally_flaws(view, elements, answer.flaws);

  std::optional<std::vector<Disagreement>> disagreements;
  if (arguments.flag("with_geometry", false)) {
    disagreements = disagreements_with_geometry(view, elements);
    std::ranges::stable_sort(*disagreements, {}, &Disagreement::element);
  }

  answer.list_elements(view, elements, [&view, elements, disagreements](size_t at, Datum& row) {
    add_details(view, elements[at], row);
    if (disagreements) row.add("disagrees_with_geometry", disagreement_rows(view, *disagreements, elements[at]));
  });
  return answer;
}

}  // namespace

Primitive element_detail() {
  return {.name = "element_detail",
          .description =
              "Everything about given elements: type, attributes, material layers, and each property and "
              "quantity with its unit, origin and line. with_geometry checks them against the shape.",
          .example = "ids='0XBbD$nZDLuRru91_CQ_xe'",
          .parameters =
              {{.name = "ids", .kind = Parameter::Kind::kList, .description = "GlobalIds or #refs", .required = true},
               {.name = "max_ids", .kind = Parameter::Kind::kCount, .description = "Most ids to look up (50)"},
               {.name = "with_geometry",
                .kind = Parameter::Kind::kFlag,
                .description = "Flag sizes that the shape belies"}},
          .run = run_element_detail};
}

}  // namespace bimq
