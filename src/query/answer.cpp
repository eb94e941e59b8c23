#include "query/answer.hpp"

#include <memory>

#include "base/ascii.hpp"

namespace bimq {
namespace {

std::string own_ref_text(const Origin& origin) { return "#" + std::to_string(origin.ref); }

// A format with free-form ids may have one such as "#2 boiler".
std::string_view id_kind(std::string_view id, const Origin& origin) {
  const size_t mark = id.starts_with(origin.file->name) ? origin.file->name.size() : 0;
  const bool is_ref = id.substr(mark).starts_with('#') && std::ranges::all_of(id.substr(mark + 1), is_digit);
  return is_ref ? "InstanceNumber" : origin.file->id_kind;
}

void add_place(const View& view, Datum& row, const Origin& origin, uint32_t line) {
  row.add("source", origin.file->name);
  if (view.has_sheets()) row.add("sheet", Datum::text_or_null(origin.sheet));
  row.add("ref", own_ref_text(origin)).add("line", line);
}

void add_source(const View& view, Datum& row, Place place, const std::string& prefix) {
  if (!view.lines_need_source()) return;
  const Origin origin = place.line != 0 ? view.origin_of(place.ref) : Origin();
  row.add(prefix + "source", origin.file != nullptr ? Datum(origin.file->name) : Datum());
  if (view.has_sheets()) row.add(prefix + "sheet", Datum::text_or_null(origin.sheet));
}

}  // namespace

void Answer::list_elements(const View& view, std::vector<ElementId> listed,
                           std::function<void(size_t, Datum&)> extend) {
  elements = listed;
  row_count = listed.size();
  row = [&view, listed = std::move(listed), extend = std::move(extend)](size_t at) {
    Datum made = element_row(view, listed[at]);
    if (extend) extend(at, made);
    return made;
  };
}

void Answer::list_rows(Datum::List rows) {
  row_count = rows.size();
  row = [rows = std::move(rows)](size_t at) { return rows[at]; };
}

std::string ref_text(const View& view, uint64_t ref) { return own_ref_text(view.origin_of(ref)); }

Datum with_line(const View& view, Datum row, Place place, std::string_view prefix) {
  const std::string start = prefix.empty() ? "" : std::string(prefix) + "_";
  add_source(view, row, place, start);
  row.add(start + "line", place.line);
  return row;
}

Datum citation(const View& view, std::string_view id, Place place) {
  constexpr size_t kUsualColumns = 12;
  Datum row = Datum::object(kUsualColumns);
  const Origin origin = view.origin_of(place.ref);
  row.add("id", id).add("id_kind", id_kind(id, origin));
  add_place(view, row, origin, place.line);
  return row;
}

Datum element_row(const View& view, ElementId element) {
  const Element& record = view[element];
  Datum row = citation(view, record.id, record.place());
  row.add("type", record.ifc_class->name)
      .add("name", Datum::text_or_null(record.name))
      .add("tag", Datum::text_or_null(record.tag))
      .add("storey_name", Datum::text_or_null(view.name_of(record.storey)));
  return row;
}

Datum examples(const View& view, std::span<const ElementId> members) {
  Datum list = Datum::list();
  for (const ElementId member : members.first(std::min<size_t>(members.size(), 3))) {
    const Element& record = view[member];
    if (view.lines_need_source()) {
      list.push(citation(view, record.id, record.place()));
      continue;
    }
    Datum example = Datum::object(4).set("id", record.id);
    add_place(view, example, view.origin_of(record.ref), record.line);
    list.push(std::move(example));
  }
  return list;
}

void cite_value(const View& view, Datum& row, std::string_view prefix, Place place) {
  const bool stated = place.line != 0;
  row.add(std::string(prefix) + "_ref", stated ? Datum(ref_text(view, place.ref)) : Datum());
  add_source(view, row, place, std::string(prefix) + "_");
  row.add(std::string(prefix) + "_line", stated ? Datum(place.line) : Datum());
}

}  // namespace bimq
