#pragma once

#include "sources/speckle/kinds.hpp"
#include "sources/speckle/materials.hpp"
#include "sources/speckle/structure.hpp"

namespace bimq::speckle {

// What the readers of one file share.
struct Reading {
  Reading(Draft& into, const Store& store)
      : draft(into), loader(store), values(into, loader), materials(into, loader, values), structure(into) {}

  // With `id` if there is one, else the object's hash.
  Draft::Handle add(const Node& object, const schema::Class& ifc_class, std::string_view id,
                    std::string_view native_class) {
    const Draft::Handle element =
        draft.add(ifc_class.term, id.empty() ? object.text("id") : id, values.place(object), native_class);
    if (!id.empty()) structure.name(draft[element].id, element);
    return element;
  }

  // For a level that an object gives only by name.
  void note_level_name(Draft::Handle element, const Node& name) {
    if (name->text().empty()) return;
    structure[element].level_name = draft.name(name->text())->text;
    structure[element].level_name_at = name.located();
  }

  Draft& draft;
  Loader loader;
  Values values;
  Materials materials;
  Structure structure;
};

}  // namespace bimq::speckle
