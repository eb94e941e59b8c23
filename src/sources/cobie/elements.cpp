// The tables whose rows are things, and the links that their columns make.
#include <boost/unordered/unordered_flat_set.hpp>

#include "base/text.hpp"
#include "sources/cobie/element_rows.hpp"

namespace bimq::cobie {
namespace {

class ElementTables {
 public:
  explicit ElementTables(Reading& reading) : reading_(reading), draft_(reading.draft), rows_(reading) {}

  void read(Table table) {
    reading_.tables.read(table, [&](const Record& record) {
      if (!is_thing(record)) return;
      last_row_ = record.row.number;
      add(record);
    });
    const Relation relation = is_group(table) ? Relation::kGroups : Relation::kAggregates;
    for (const auto& [part, whole] : std::exchange(wholes_, {})) link(relation, reading_.find(table, whole), part);
    groups_.clear();
    last_row_ = 0;
  }

 private:
  // People write totals and remarks below a table.
  bool is_thing(const Record& record) {
    constexpr std::array kSigns = {"extidentifier", "floorname", "typename", "space", "email", "componentnames"};
    if (std::ranges::any_of(kSigns, [&](std::string_view key) { return !record[key].empty(); })) return true;
    const std::string name = name_key(record["name"]);
    constexpr std::array kTotals = {"total", "total:", "totals", "subtotal", "grandtotal", "sum"};
    const bool is_total = std::ranges::count(kTotals, name) > 0;
    const bool is_remark = record.row.cells.size() == 1 && record.columns.size() > 1 && last_row_ != 0 &&
                           record.row.number > last_row_ + 1;
    if (!name.empty() && !is_remark && (!is_total || !record["category"].empty())) return true;
    reading_.notes.add(record, "left out, as a total, a remark or a row without a name");
    return false;
  }

  void add(const Record& record) {
    switch (record.table) {
      case Table::kFacility: rows_.add_facility(record); break;
      case Table::kFloor: add_floor(record); break;
      case Table::kSpace: add_space(record); break;
      case Table::kComponent: add_component(record); break;
      case Table::kZone: add_to_group(record, Table::kSpace, "space"); break;
      case Table::kSystem: add_to_group(record, Table::kComponent, "componentnames"); break;
      default: rows_.add(record, {}); break;
    }
  }

  // Nothing if the cell is null. The name of a row that exists counts even if it looks null.
  std::optional<Handle> referred(const Record& record, std::string_view key, Table table) {
    const std::optional<Handle> found = reading_.names(table).find(record.cell(key).text);
    return found || record[key].empty() ? found : kNoElement;
  }

  // A reference that leads nowhere stays a field, so that what it says is not lost.
  Handle add_linked(const Record& record, std::string_view place_key, bool placed, std::string_view type_key,
                    Table types) {
    const std::optional<Handle> type = referred(record, type_key, types);
    std::vector<std::string_view> linked = {"partof"};
    if (placed) linked.push_back(place_key);
    if (type.value_or(kNoElement) != kNoElement) linked.push_back(type_key);
    const Handle element = rows_.add(record, std::move(linked), type.value_or(kNoElement));
    if (type) link(Relation::kIsTypeOf, *type, element);
    note_whole(record, element);
    return element;
  }

  void add_floor(const Record& record) {
    const Handle facility = referred(record, "facilityname", Table::kFacility).value_or(reading_.facility);
    const Handle floor = rows_.add(record, {"facilityname"});
    if (reading_.facility != kNoElement) link(Relation::kAggregates, facility, floor);
  }

  void add_space(const Record& record) {
    const std::optional<Handle> floor = referred(record, "floorname", Table::kFloor);
    const bool placed = floor.value_or(kNoElement) != kNoElement;
    const Handle space = add_linked(record, "floorname", placed, "spacetypename", Table::kSpaceType);
    if (floor) link(Relation::kAggregates, *floor, space);
  }

  void add_component(const Record& record) {
    std::vector<Handle> places = listed(record, "space", Table::kSpace);
    const auto is_known = [](Handle place) { return place != kNoElement; };
    // What is in no room often names its floor, or the facility.
    for (const Table table : {Table::kFloor, Table::kFacility}) {
      if (places.empty() || std::ranges::any_of(places, is_known)) break;
      if (!reading_.names(Table::kSpace).find(record["space"])) places = listed(record, "space", table);
    }
    std::ranges::stable_partition(places, is_known);
    const Handle component =
        add_linked(record, "space", !places.empty() && is_known(places[0]), "typename", Table::kType);
    for (size_t at = 0; at < places.size(); ++at) {
      if (at > 0 && places[at] == places[0]) continue;
      link(at == 0 || !is_known(places[at]) ? Relation::kContains : Relation::kReferences, places[at], component);
    }
  }

  std::vector<Handle> listed(const Record& record, std::string_view key, Table table) {
    return referred(record, key, table) ? reading_.names(table).find_all(record.cell(key).text) : std::vector<Handle>();
  }

  // A zone or system has a row for each member, or a list of them. Later rows may leave its category out.
  void add_to_group(const Record& record, Table members, std::string_view key) {
    const std::pair<std::string, std::string> named(fold_case(record.cell("name").text), name_key(record["category"]));
    auto found = groups_.find(named);
    const bool is_new = found == groups_.end();
    if (is_new) {
      found = groups_.emplace(named, rows_.add(record, {key, "partof"})).first;
      note_whole(record, found->second);
    }
    const Handle group = found->second;
    groups_[{named.first, ""}] = group;
    const Place place = is_new ? draft_[group].place() : reading_.cite(record);
    for (const Handle member : listed(record, key, members)) {
      if (member == kNoElement) {
        draft_[group].flaws.add(Flaw::kMissingReference);
      } else if (memberships_.emplace(group, member).second) {
        draft_.link(Relation::kGroups, group, member, place);
      }
    }
  }

  // The whole may come later in the table.
  void note_whole(const Record& record, Handle part) {
    if (!record["partof"].empty()) wholes_.emplace_back(part, record["partof"]);
  }
  void link(Relation relation, Handle from, Handle to) { draft_.link(relation, from, to, draft_[to].place()); }

  Reading& reading_;
  Draft& draft_;
  ElementRows rows_;
  uint32_t last_row_ = 0;  // Of this table's last thing.
  std::vector<std::pair<Handle, std::string>> wholes_;
  std::map<std::pair<std::string, std::string>, Handle> groups_;
  boost::unordered_flat_set<std::pair<Handle, Handle>> memberships_;
};

}  // namespace

void read_elements(Reading& reading) {
  ElementTables elements(reading);
  for (auto table = static_cast<size_t>(Table::kFacility); table <= static_cast<size_t>(Table::kPackage); ++table)
    elements.read(static_cast<Table>(table));
}

}  // namespace bimq::cobie
