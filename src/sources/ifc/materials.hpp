#pragma once

#include "model/material.hpp"
#include "sources/ifc/elements.hpp"

namespace bimq::ifc {

// What each element, by its position, is itself associated with.
std::vector<MaterialParts> read_materials(const Decoding& decoding, const ElementTable& table);

}  // namespace bimq::ifc
