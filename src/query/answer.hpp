#pragma once

#include <fmt/core.h>

#include <functional>
#include <string>
#include <vector>

#include "base/datum.hpp"
#include "policy/view.hpp"

namespace bimq {

// A primitive's whole finding, before paging. Rows are made on demand, from any thread: the digest covers all of them,
// but only a page is ever held.
struct Answer {
  // One row for each element, made by element_row() and then `extend`, which gets the row's position.
  void list_elements(const View& view, std::vector<ElementId> listed,
                     std::function<void(size_t, Datum& row)> extend = {});
  void list_rows(Datum::List rows);

  template <typename... Args>
  void note(fmt::format_string<Args...> text, Args&&... args) {
    notes.push_back(fmt::format(text, std::forward<Args>(args)...));
  }

  size_t row_count = 0;
  std::function<Datum(size_t)> row;
  std::vector<ElementId> elements;             // One for each row, where the rows are elements.
  std::vector<std::vector<ElementId>> groups;  // Or each row's members, where they are groups.
  Datum summary = Datum::object();
  std::vector<std::string> notes;
  FlawTally flaws;
  Datum drawing;  // As render/picture.hpp has it. The digest covers it, but it is no part of a page.
};

// id, id_kind, source, ref and line, and where any file is a workbook, sheet.
Datum citation(const View& view, std::string_view id, Place place);
// The citation, then type, name, tag and storey_name.
Datum element_row(const View& view, ElementId element);
// Up to three short citations.
Datum examples(const View& view, std::span<const ElementId> members);
// "#12", as its own file has it.
std::string ref_text(const View& view, uint64_t ref);
// Adds `line` to the row, after `source` and `sheet` if the view's lines need them.
Datum with_line(const View& view, Datum row, Place place, std::string_view prefix = {});
// Adds PREFIX_ref and, in the same way, PREFIX_line: where a value, rather than its element, is stated.
void cite_value(const View& view, Datum& row, std::string_view prefix, Place place);

}  // namespace bimq
