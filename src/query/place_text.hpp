#pragma once

#include <fmt/core.h>

#include <string>

#include "policy/view.hpp"

namespace bimq {

// As a table cites it: "office.ifc:314", "assets.xlsx:Space:12".
inline std::string place_text(std::string_view file, std::string_view sheet, std::string_view line) {
  return fmt::format("{}:{}{}{}", file, sheet, sheet.empty() ? "" : ":", line);
}

inline std::string place_text(const View& view, Place place) {
  const Origin origin = view.origin_of(place.ref);
  return place_text(origin.file->name, origin.sheet, std::to_string(place.line));
}

}  // namespace bimq
