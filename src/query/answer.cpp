#include "query/answer.hpp"

#include <memory>

namespace bimq {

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

std::string ref_text(uint64_t ref) { return "#" + std::to_string(ref); }

Datum citation(const View& view, std::string_view id, Place place) {
  constexpr size_t kUsualColumns = 12;
  Datum row = Datum::object(kUsualColumns);
  row.add("id", id)
      .add("id_kind", id.starts_with('#') ? "InstanceNumber" : view.facts().id_kind)
      .add("source", view.facts().name)
      .add("ref", ref_text(place.ref))
      .add("line", place.line);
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
    list.push(Datum::object(4)
                  .set("id", record.id)
                  .set("source", view.facts().name)
                  .set("ref", ref_text(record.ref))
                  .set("line", record.line));
  }
  return list;
}

void cite_value(Datum& row, std::string_view prefix, Place place) {
  const bool stated = place.line != 0;
  row.add(std::string(prefix) + "_ref", stated ? Datum(ref_text(place.ref)) : Datum());
  row.add(std::string(prefix) + "_line", stated ? Datum(place.line) : Datum());
}

}  // namespace bimq
