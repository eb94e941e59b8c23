#pragma once

#include "geometry/space.hpp"
#include "model/joined/part.hpp"

namespace bimq::joining {

// Where a file's shapes go. The joined model has the coordinates of the first file with a map conversion.
struct Placement {
  std::optional<geometry::Transform> move;  // None if they stay as they are.
  bool withheld = false;                    // Its coordinates there would give away a location that the policy hides.
};

struct Placements {
  std::vector<Placement> of_parts;
  Datum georeference;  // Of those coordinates, as far as the policy shows it.
};

Placements place(std::span<const Part> parts, std::vector<std::string>& notes);

}  // namespace bimq::joining
