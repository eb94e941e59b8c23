#include "sources/cobie/element_rows.hpp"

#include <fmt/core.h>

#include "base/ascii.hpp"
#include "base/text.hpp"

namespace bimq::cobie {
namespace {

// In the other tables Category is a word from a short list, not a classification.
bool is_classified(Table table) {
  return table == Table::kFacility || table == Table::kSpaceType || table == Table::kSpace || table == Table::kType ||
         table == Table::kSystem;
}

// What tells a row from the others of its table.
std::string key_of(const Record& record, std::string_view name) {
  if (record.table == Table::kJob) return fmt::format("{}\n{}\n{}", name, record["typename"], record["tasknumber"]);
  if (is_group(record.table)) return fmt::format("{}\n{}", name, record["category"]);
  return std::string(name);
}

}  // namespace

Handle ElementRows::add(const Record& record, std::vector<std::string_view> linked, Handle type) {
  const Table table = record.table;
  const std::string_view name = draft_.text(record.cell("name").text);
  const std::string_view known_as = name.empty() && table == Table::kContact ? draft_.text(record["email"]) : name;
  const std::string_view object = record["extobject"];
  const std::string_view identifier = record["extidentifier"];
  const Kind kind = kind_of(table, object, type != kNoElement ? draft_[type].ifc_class : nullptr);
  const std::string id = ids_.take(identifier, name_of(table), key_of(record, known_as));
  const Handle added =
      draft_.add(kind.ifc_class->term, id, reading_.cite(record), object.empty() ? name_of(table) : object);

  Element& element = draft_[added];
  element.name = name;
  element.predefined_type = kind.predefined_type;
  (table == Table::kSpace ? element.long_name : element.description) = draft_.text(record["description"]);
  if (id != identifier && is_lasting_id(identifier))
    reading_.notes.add(record, "an earlier row has the same ExtIdentifier, so this one has an id made from its name");
  const bool may_share_name = table == Table::kJob || is_group(table);
  if (!known_as.empty() && !reading_.names(table).add(known_as, added) && !may_share_name)
    reading_.notes.add(record,
                       "an earlier row has the same name; both are kept, and references to the name are left out");

  std::vector<std::string_view> taken = std::move(linked);
  taken.insert(taken.end(), {"name", "description", "extobject"});
  if (id == identifier) taken.emplace_back("extidentifier");
  if (is_classified(table)) {
    taken.emplace_back("category");
    classify(added, record["category"]);
  }
  if (const std::string_view material = record["material"]; !material.empty()) {
    taken.emplace_back("material");
    const MaterialPart part{.name = draft_.text(material), .place = element.place(), .material_place = element.place()};
    draft_.set_materials(added, draft_.keep<MaterialPart>({&part, 1}));
  }
  add_fields(added, record, taken);
  return added;
}

void ElementRows::add_facility(const Record& record) {
  if (reading_.facility == kNoElement) {
    ids_.set_facility(record["name"]);
    draft_.facts.authoring_tool = record["extsystem"];
  }
  const Handle project = add_context(record, "IfcProject", "project");
  const Handle site = add_context(record, "IfcSite", "site");
  const Handle building =
      add(record, {"projectname", "projectdescription", "externalprojectobject", "externalprojectidentifier",
                   "sitename", "sitedescription", "externalsiteobject", "externalsiteidentifier"});
  if (reading_.facility == kNoElement) reading_.facility = building;
  const auto aggregate = [&](Handle whole, Handle part) {
    if (whole != kNoElement && part != kNoElement)
      draft_.link(Relation::kAggregates, whole, part, draft_[part].place());
  };
  // A site that an earlier facility brought is in its project already.
  if (site != kNoElement && draft_[site].line == record.row.number) aggregate(project, site);
  aggregate(site != kNoElement ? site : project, building);
}

Handle ElementRows::add_context(const Record& record, std::string_view ifc_class, std::string_view word) {
  const std::string_view name = record[fmt::format("{}name", word)];
  const std::string_view identifier = record[fmt::format("external{}identifier", word)];
  if (name.empty() && identifier.empty()) return kNoElement;
  const auto [found, is_new] = contexts_.try_emplace(fmt::format("{}\n{}\n{}", word, name, identifier));
  if (!is_new) return found->second;
  found->second =
      draft_.add(schema::Term(ifc_class), ids_.take(identifier, word, name), reading_.cite(record), "Facility");
  draft_[found->second].name = draft_.text(name);
  draft_[found->second].description = draft_.text(record[fmt::format("{}description", word)]);
  return found->second;
}

// "13-15 11 34 11: Office", a code alone, or a name alone.
void ElementRows::classify(Handle element, std::string_view category) {
  if (category.empty()) return;
  category = draft_.name(category)->text;
  const size_t colon = category.find(':');
  const std::string_view first = trim(category.substr(0, colon));
  Classification classification{.place = draft_[element].place()};
  if (colon != std::string_view::npos) {
    classification.code = first;
    classification.name = trim(category.substr(colon + 1));
  } else {
    (std::ranges::any_of(first, is_digit) ? classification.code : classification.name) = first;
  }
  draft_.classify(element, classification);
}

void ElementRows::add_fields(Handle element, const Record& record, std::span<const std::string_view> taken) {
  const Place place = draft_[element].place();
  std::vector<Property> fields;
  std::vector<Property> quantities;
  for (const Cell& cell : record.row.cells) {
    const std::string_view key = record.column_of(cell).key;
    if (key.empty() || std::ranges::find(taken, key) != taken.end()) continue;
    Property field = reading_.values.field(record, cell, place);
    if (record.table == Table::kSpace && (key == "netarea" || key == "grossarea")) {
      field.name = draft_.name(key == "netarea" ? "NetFloorArea" : "GrossFloorArea");
      quantities.push_back(field);
    } else if (record.table == Table::kFloor && key == "elevation" && field.value.unit() == "m") {
      draft_.set_elevation(element, field.value.number().value_or(0));
      draft_[element].flaws.add(field.flaws);
    } else {
      fields.push_back(field);
    }
  }
  if (!quantities.empty())
    draft_.attach(element,
                  draft_.make_set("Qto_SpaceBaseQuantities", quantities, place, PropertySet::Kind::kQuantities));
  if (!fields.empty())
    draft_.attach(element, draft_.make_set(fmt::format("COBie_{}", name_of(record.table)), fields, place));
}

}  // namespace bimq::cobie
