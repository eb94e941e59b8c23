#pragma once

#include <span>
#include <string>

#include "query/plan/sheet.hpp"

namespace bimq::plans {

// Any of its texts may be empty.
struct Label {
  std::string name;
  std::string number;
  std::string area;
};

// Writes each label wholly inside its room and clear of the others, and where it can of the `obstacles`: smaller,
// turned or shorter if need be. All in pixels. Returns how many rooms had space for none.
size_t write_labels(std::span<const Label> labels, std::span<const Figure> rooms,
                    std::span<const geometry::Box> obstacles, Sheet& sheet);

}  // namespace bimq::plans
