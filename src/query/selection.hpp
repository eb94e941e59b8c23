#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/answer.hpp"
#include "query/arguments.hpp"

namespace bimq {

std::span<const Parameter> filter_parameters();

struct Selection {
  std::vector<ElementId> elements;  // By id.
  std::string label;                // "IfcDoor on storey "Level 3""

  // "14 elements (IfcDoor)"
  [[nodiscard]] std::string described() const;
};

// What a primitive is about, where the filters name no class.
struct Subject {
  std::string_view usual = "IfcProduct";
  bool confined = false;  // Nothing of another class makes sense.
  // A selector that names no class also takes type objects, as IfcOpenShell's does. Not for counting or summing.
  bool with_types = false;
};

// The elements that the shared filters choose. If there are none, a note in `answer` says which filter left none and
// what there is instead.
Selection select(const View& view, const Arguments& arguments, Answer& answer, const Subject& subject = {});

// By id, each once. Ids that match nothing go to the summary's `not_found`, with a note.
std::vector<ElementId> elements_with_ids(const View& view, std::span<const std::string> ids, Answer& answer);

// The storeys that an id, a name or a unique part of a name stands for. Throws a usage error with near matches.
std::vector<ElementId> storeys_named(const View& view, std::string_view text);

// Lowest first; those with no elevation last.
void sort_by_elevation(const View& view, std::span<ElementId> storeys);

// An element that takes up room: not an opening or a virtual boundary.
bool is_physical(const Element& element);

}  // namespace bimq
