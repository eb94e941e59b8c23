#pragma once

#include <fmt/core.h>

#include <string>

#include "policy/view.hpp"

namespace bimq {

// As a table cites it: "office.ifc:314", "assets.xlsx:Space:12".
inline std::string place_text(const View& view, Place place) {
  const Origin origin = view.origin_of(place.ref);
  return fmt::format("{}:{}{}{}", origin.file->name, origin.sheet, origin.sheet.empty() ? "" : ":", place.line);
}

}  // namespace bimq
