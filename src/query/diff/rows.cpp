#include "query/diff/rows.hpp"

#include <algorithm>
#include <map>

#include "query/tally.hpp"

namespace bimq::diff {
namespace {

constexpr size_t kMostFields = 20;

// The element as it is now, or as it was last.
std::pair<const View&, ElementId> latest(const Revisions& revisions, Pair pair) {
  if (pair.after == kNoElement) return {revisions.before, pair.before};
  return {revisions.after, pair.after};
}

void cite(const View& view, ElementId element, Place place, const std::string& prefix, Datum& row) {
  const bool present = element != kNoElement;
  if (present && place.line == 0) place = view[element].place();
  const Origin origin = present ? view.origin_of(place.ref) : Origin();
  row.add(prefix + "source", present ? Datum(origin.file->name) : Datum());
  if (view.has_sheets()) row.add(prefix + "sheet", Datum::text_or_null(origin.sheet));
  row.add(prefix + "ref", present ? Datum(ref_text(view, place.ref)) : Datum());
  row.add(prefix + "line", present ? Datum(place.line) : Datum());
}

Datum row_of(const Revisions& revisions, Pair pair, const Change& change) {
  const auto [view, element] = latest(revisions, pair);
  const Stated& before = change.before;
  const Stated& after = change.after;
  Datum row = element_row(view, element);
  row.add("revision", pair.after != kNoElement ? "new" : "old")
      .add("change", name_of(change.kind))
      .add("field", Datum::text_or_null(change.field()))
      .add("old", before.value)
      .add("new", after.value)
      .add("unit", Datum::text_or_null(after.value.is_null() ? before.unit : after.unit));
  if (!before.value.is_null() && !after.value.is_null() && before.unit != after.unit)
    row.add("old_unit", before.unit.empty() ? "none" : before.unit);
  cite(revisions.before, pair.before, before.place, "old_", row);
  cite(revisions.after, pair.after, after.place, "new_", row);
  return row;
}

struct Counts {
  size_t elements = 0;
  std::array<size_t, kKindNames.size()> by_kind{};

  void add(const Changes& changes) {
    ++elements;
    for (size_t kind = 0; kind < by_kind.size(); ++kind)
      by_kind.at(kind) += std::ranges::count(changes, static_cast<Change::Kind>(kind), &Change::kind) > 0 ? 1 : 0;
  }

  [[nodiscard]] Datum added_to(Datum row, size_t kinds) const {
    for (size_t kind = 0; kind < kinds; ++kind) row.add(kKindNames.at(kind), by_kind.at(kind));
    return row;
  }
};

using Groups = std::map<std::string_view, Counts>;

Datum group_rows(const Groups& groups, std::string_view label, size_t kinds) {
  std::vector<std::pair<std::string_view, Counts>> sorted(groups.begin(), groups.end());
  std::ranges::stable_sort(sorted, std::greater<>(), [](const auto& group) { return group.second.elements; });
  Datum rows = Datum::list();
  for (const auto& [key, counts] : sorted)
    rows.push(counts.added_to(Datum::object().set(label, Datum::text_or_null(key)), kinds));
  return rows;
}

}  // namespace

void list_changes(const Revisions& revisions, std::span<const Difference> differences, Answer& answer) {
  std::vector<std::pair<Pair, const Change*>> all;
  for (const Difference& difference : differences) {
    for (const Change& change : difference.changes) all.emplace_back(difference.pair, &change);
  }
  answer.row_count = all.size();
  answer.row = [revisions, all = std::move(all)](size_t at) {
    return row_of(revisions, all[at].first, *all[at].second);
  };
}

Datum without_file_names(const Revisions& revisions, Datum row) {
  const auto blank = [&](const View& view, std::string_view key) {
    if (row[key].is_null()) return;
    row.set(key, std::ranges::find(view.files(), row[key].text(), &FileFacts::name) - view.files().begin());
  };
  // Among several files, an element with no id goes by "FILE#12", which its source and ref repeat.
  if (row["id_kind"].text() == "InstanceNumber") row.set("id", Datum());
  blank(row["revision"].text() == "new" ? revisions.after : revisions.before, "source");
  blank(revisions.before, "old_source");
  blank(revisions.after, "new_source");
  return row;
}

Datum totals(const Revisions& revisions, std::span<const Difference> differences, bool with_shapes) {
  Counts all;
  Groups by_type;
  Groups by_storey;
  Tally fields;
  for (const auto& [pair, changes] : differences) {
    const auto [view, element] = latest(revisions, pair);
    all.add(changes);
    by_type[view[element].ifc_class->name].add(changes);
    by_storey[view.name_of(view[element].storey)].add(changes);
    for (size_t at = 0; at < changes.size(); ++at) {
      const std::string field = changes[at].field();
      if (!field.empty() && (at == 0 || field != changes[at - 1].field())) fields.add(field);
    }
  }
  const size_t kinds = with_shapes ? kKindNames.size() : static_cast<size_t>(Change::Kind::kMoved);
  Datum summary = all.added_to(Datum::object(), kinds).set("by_type", group_rows(by_type, "type", kinds));
  if (!revisions.after.withholds("storey_name", true))
    summary.set("by_storey", group_rows(by_storey, "storey_name", kinds));
  return std::move(summary).set("top_fields", fields.list("field", kMostFields));
}

}  // namespace bimq::diff
