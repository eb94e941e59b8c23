#pragma once

#include "base/datum.hpp"
#include "policy/view.hpp"

namespace bimq {

// An element's layers, constituents, profiles or materials in file order, each {name, thickness, ...}.
Datum material_rows(const View& view, ElementId element);

// By ElementId: whether it has a named material of its own, its type's or its parts'.
std::vector<bool> elements_with_material(const View& view);

}  // namespace bimq
