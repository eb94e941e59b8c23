#include <algorithm>
#include <map>
#include <mutex>

#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"
#include "query/fields/stored.hpp"
#include "query/primitives/all.hpp"
#include "query/selection.hpp"
#include "query/tally.hpp"

namespace bimq {
namespace {

constexpr size_t kDefaultTypes = 60;
constexpr size_t kDefaultSets = 40;

Datum brief_list(const View& view, schema::Term ifc_class) {
  constexpr size_t kMost = 5;
  Datum list = Datum::list();
  for (const ElementId element : view.of_class(ifc_class)) {
    if (list.items()->size() == kMost) break;
    const Element& record = view[element];
    Datum brief = Datum::object().set("name", Datum::text_or_null(record.name));
    if (!record.long_name.empty()) brief.set("long_name", record.long_name);
    if (!record.description.empty()) brief.set("description", record.description);
    list.push(with_line(view, std::move(brief).set("id", record.id), record.place()));
  }
  if (list.items()->empty()) return {};
  return list.items()->size() > 1 ? list : list.items()->front();
}

// How many products have each set. As this reads all that there is, it also gathers every flaw.
Tally count_sets(const View& view, std::span<const ElementId> products, FlawTally& flaws) {
  view.load_properties(products);
  Tally sets;
  std::mutex mutex;
  parallel_for(products.size(), 2048, [&](size_t begin, size_t end) {
    Tally counted;
    FlawTally met;
    std::vector<const Name*> names;
    for (const ElementId product : products.subspan(begin, end - begin)) {
      names.clear();
      for_each_set(view, product, [&](const PropertySet& set, Found::Origin) {
        met.add(set.flaws, set.place);
        for (const Property& property : set.properties) met.add(property.flaws, property.place());
        if (set.kind != PropertySet::Kind::kAttributes && !set.properties.empty()) names.push_back(set.name);
      });
      sort_unique(names);
      for (const Name* name : names) counted.add(name->text);
      for (const MaterialPart& part : view.materials(product)) met.add(part.flaws, part.place);
    }
    const std::scoped_lock lock(mutex);
    sets.add(counted);
    flaws.add(met);
  });
  return sets;
}

// From floor to floor: up to the next higher storey of the same building.
std::optional<double> rise_to_next(const View& view, std::span<const ElementId> by_elevation, size_t at) {
  const std::optional<double> floor = view.elevation(by_elevation[at]);
  for (const ElementId above : by_elevation.subspan(at + 1)) {
    const std::optional<double> next = view.elevation(above);
    if (!floor || !next) break;
    if (*next > *floor && view[above].parent == view[by_elevation[at]].parent)
      return round_significant(*next - *floor, 6);
  }
  return std::nullopt;
}

void list_storeys(const View& view, std::span<const ElementId> products, Answer& answer) {
  std::vector<size_t> elements(view.capacity());
  std::vector<size_t> spaces(view.capacity());
  size_t unplaced = 0;
  for (const ElementId product : products) {
    const Element& record = view[product];
    if (is_physical(record)) ++(record.storey != kNoElement ? elements[record.storey] : unplaced);
    if (record.is_a("IfcSpace") && record.storey != kNoElement) ++spaces[record.storey];
  }
  std::vector<ElementId> storeys = view.of_class("IfcBuildingStorey");
  sort_by_elevation(view, storeys);
  answer.summary.set("storeys", storeys.size()).set("elements_on_no_storey", unplaced);
  if (storeys.empty()) answer.note("The model has no storeys.");
  answer.list_elements(view, storeys, [=, &view](size_t at, Datum& row) {
    row.add("elevation_m", view.elevation(storeys[at]))
        .add("to_next_m", rise_to_next(view, storeys, at))
        .add("elements", elements[storeys[at]])
        .add("spaces", spaces[storeys[at]]);
  });
}

void add_top(Answer& answer, std::string_view key, const Tally& tally, std::string_view label, size_t most) {
  answer.summary.set(key, tally.list(label, most));
  if (tally.size() > most)
    answer.note("`{0}` has the commonest {1} of {2}; raise top_{0} for more.", key, most, tally.size());
}

// An element that files share counts for the one that it is cited to.
Datum list_files(const View& view, std::span<const ElementId> products) {
  std::map<const FileFacts*, size_t> counts;
  for (const ElementId product : products) ++counts[view.origin_of(view[product].ref).file];
  Datum list = Datum::list();
  for (const FileFacts* file : view.files()) {
    list.push(Datum::object()
                  .set("source", file->name)
                  .set("format", file->format)
                  .set("schema", file->declared_schema)
                  .set("authoring_tool", Datum::text_or_null(file->authoring_tool))
                  .set("products", counts[file]));
  }
  return list;
}

Answer run_model_summary(const View& view, const Arguments& arguments) {
  const FileFacts& facts = view.facts();
  const std::vector<ElementId> products = view.of_class("IfcProduct");
  Answer answer;
  answer.summary.set("source", facts.name)
      .set("format", facts.format)
      .set("schema", facts.declared_schema)
      .set("authoring_tool", Datum::text_or_null(facts.authoring_tool))
      .set("header", facts.header)
      .set("project", brief_list(view, "IfcProject"))
      .set("site", brief_list(view, "IfcSite"))
      .set("building", brief_list(view, "IfcFacility"))
      .set("georeference", view.georeference())
      .set("units", facts.units)
      .set("products", products.size())
      .set("type_objects", view.of_class("IfcTypeObject").size())
      .set("systems_and_groups", view.of_class("IfcGroup").size());
  if (view.has_several_files()) answer.summary.set("files", list_files(view, products));
  list_storeys(view, products, answer);

  Tally classes;
  for (const ElementId product : products) classes.add(view[product].ifc_class->name);
  add_top(answer, "types", classes, "type", arguments.count("top_types", kDefaultTypes));
  add_top(answer, "psets", count_sets(view, products, answer.flaws), "name",
          arguments.count("top_psets", kDefaultSets));
  Flaws missing;
  missing.add(Flaw::kMissingReference);
  for (size_t kind = 0; kind < kRelationKinds; ++kind) {
    for (const Link& link : view.links(static_cast<Relation>(kind)).broken()) answer.flaws.add(missing, link.place);
  }
  return answer;
}

}  // namespace

Primitive model_summary() {
  using Kind = Parameter::Kind;
  return {.name = "model_summary",
          .description =
              "Start here: schema, authoring tool, project, site, georeference, the file's units, counts by "
              "class and property set names. The rows are the storeys, by elevation.",
          .example = "top_psets=10",
          .parameters = {{.name = "top_types", .kind = Kind::kCount, .description = "Classes to list (60)"},
                         {.name = "top_psets", .kind = Kind::kCount, .description = "Set names to list (40)"}},
          .run = run_model_summary};
}

}  // namespace bimq
