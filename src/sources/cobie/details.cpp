// The tables whose rows say something about the rows of others.
#include <fmt/core.h>

#include "base/ascii.hpp"
#include "sources/cobie/reading.hpp"

namespace bimq::cobie {
namespace {

constexpr std::string_view kNoTarget =
    "left out, as the row that it refers to is missing or not the only one of its name";

void read_assembly(Reading& reading, const Record& record) {
  const Table table = table_named(record["sheetname"]).value_or(Table::kComponent);
  const Handle whole = reading.find(table, record.cell("parentname").text);
  const std::vector<Handle> parts = reading.names(table).find_all(record.cell("childnames").text);
  if (whole == kNoElement || std::ranges::count(parts, kNoElement) > 0) reading.notes.add(record, kNoTarget);
  const Place place = reading.cite(record);
  for (const Handle part : parts) reading.draft.link(Relation::kAggregates, whole, part, place);
}

void read_connection(Reading& reading, const Record& record) {
  const Table table = table_named(record["sheetname"]).value_or(Table::kComponent);
  const Handle from = reading.find(table, record.cell("rowname1").text);
  const Handle to = reading.find(table, record.cell("rowname2").text);
  if (from == kNoElement || to == kNoElement) reading.notes.add(record, kNoTarget);
  reading.draft.link(Relation::kConnects, from, to, reading.cite(record));
}

// ExtObject names the property set, or else the class of the property.
std::string_view set_name_of(const Record& attribute) {
  const std::string_view object = attribute["extobject"];
  const bool is_class = equals_ignoring_case(object.substr(0, 11), "IfcProperty") ||
                        object.starts_with("IfcQuantity") || object.starts_with("Autodesk.");
  return object.empty() || is_class || equals_ignoring_case(object, kAttributesSet) ? "COBie_Attribute" : object;
}

void read_attributes(Reading& reading) {
  struct Owned {
    Handle owner;
    const Name* set;
    Property property;
  };
  Draft& draft = reading.draft;
  std::deque<Owned> all;
  reading.tables.read(Table::kAttribute, [&](const Record& record) {
    const Handle owner = reading.target(record, "sheetname", "rowname");
    if (owner == kNoElement || record.cell("name").text.empty()) {
      reading.notes.add(record, owner == kNoElement ? kNoTarget : "left out, as it has no name");
    } else {
      all.push_back({owner, draft.name(set_name_of(record)), reading.values.attribute(record, reading.cite(record))});
    }
  });
  std::ranges::sort(all, {}, [](const Owned& one) { return std::tuple(one.owner, one.set->text, one.property.ref); });
  std::vector<Property> properties;
  while (!all.empty()) {
    const Owned first = all.front();
    properties.clear();
    for (; !all.empty() && all.front().owner == first.owner && all.front().set == first.set; all.pop_front())
      properties.push_back(all.front().property);
    // A policy tells sets apart by their refs, so each has its own, on the row of its first attribute.
    const Place place = draft.record(first.property.line, draft.extent(first.property.place()));
    const bool quantities = first.set->text.starts_with("Qto_") || first.set->text == "BaseQuantities";
    draft.attach(first.owner,
                 draft.make_set(first.set->text, properties, place,
                                quantities ? PropertySet::Kind::kQuantities : PropertySet::Kind::kProperties));
  }
}

// The rows that it is about. One that names none is about the facility.
std::vector<Handle> owners_of(Reading& reading, const Record& record) {
  std::vector<Handle> owners;
  for (const auto& [table, name] :
       {std::pair("sheetname", "rowname"), {"sheetname1", "rowname1"}, {"sheetname2", "rowname2"}}) {
    const Handle owner = reading.target(record, table, name);
    if ((owner != kNoElement || !record[name].empty()) && std::ranges::count(owners, owner) == 0)
      owners.push_back(owner);
  }
  if (owners.empty()) owners.push_back(reading.facility);
  return owners;
}

// A document, coordinate, impact, issue or risk becomes a set of what it is about.
void read_set(Reading& reading, const Record& record) {
  std::vector<Handle> owners = owners_of(reading, record);
  if (std::erase(owners, kNoElement) > 0) reading.notes.add(record, kNoTarget);
  if (owners.empty()) return;
  const std::string_view table = name_of(record.table);
  const Place place = reading.cite(record);
  std::vector<Property> fields;
  for (const Cell& cell : record.row.cells) {
    const Column& column = record.column_of(cell);
    const std::string_view key = column.key;
    // These would pass for the owner's own, or name a row that a policy hides. A coordinate's name holds its owner's.
    constexpr std::array kLeftOut = {"sheetname", "rowname", "created", "extsystem", "extobject", "extidentifier"};
    if (key.empty() || std::ranges::any_of(kLeftOut, [&](const char* start) { return key.starts_with(start); }))
      continue;
    if (key == "name" && record.table == Table::kCoordinate) continue;
    Property& field = fields.emplace_back(reading.values.field(record, cell, place));
    if (key == "name" || key == "description" || key == "category" || key == "type")
      field.name = reading.draft.name(fmt::format("{}{}", table, column.title));
  }
  const PropertySet* set = reading.draft.make_set(fmt::format("COBie_{}", table), fields, place);
  for (const Handle owner : owners) reading.draft.attach(owner, set);
}

}  // namespace

void read_details(Reading& reading) {
  reading.tables.read(Table::kAssembly, [&](const Record& record) { read_assembly(reading, record); });
  reading.tables.read(Table::kConnection, [&](const Record& record) { read_connection(reading, record); });
  read_attributes(reading);
  for (const Table table : {Table::kDocument, Table::kCoordinate, Table::kImpact, Table::kIssue, Table::kRisk})
    reading.tables.read(table, [&](const Record& record) { read_set(reading, record); });
}

}  // namespace bimq::cobie
