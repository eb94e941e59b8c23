#pragma once

#include <optional>

#include "sources/ifc/elements.hpp"

namespace bimq::ifc {

// The first site's and building's position and address, and the map conversion.
Datum read_georeference(const Decoding& decoding);

// The storey's Elevation attribute, else the height of its placement within its building's.
std::optional<double> read_elevation(const Decoding& decoding, const ElementTable& table, ElementId storey);

}  // namespace bimq::ifc
