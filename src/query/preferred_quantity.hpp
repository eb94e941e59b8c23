#pragma once

#include <optional>
#include <span>
#include <vector>

#include "query/fields/column.hpp"

namespace bimq {

// A size that models store under several names.
struct QuantityKind {
  std::string_view what;           // "area", as the file's units are listed.
  std::string_view unit;           // "m2"
  std::string_view declared_unit;  // "square metre"
  std::string_view names;          // With spaces between them, the best first.
  std::string_view computed;       // The Geometry field to fall back on.
  // Every stored size is held against its shape, not just one whose unit was assumed, and a whole yields to its parts.
  bool of_material = false;
};

inline constexpr QuantityKind kFloorArea{"area", "m2", "square metre", "NetFloorArea GrossFloorArea Area",
                                         "Geometry.FloorArea"};
inline constexpr QuantityKind kSolidVolume{"volume",          "m3", "cubic metre", "NetVolume Volume GrossVolume",
                                           "Geometry.Volume", true};

// For each element the field `chosen` if one is named, else the first of the kind's names that it has, else what its
// own shape gives. That also stands in for a stored size that cannot be right, unless the field was named.
std::vector<std::optional<Found>> preferred_quantities(const View& view, const Selection& selection,
                                                       const QuantityKind& kind, std::string_view chosen,
                                                       Answer& answer);

}  // namespace bimq
