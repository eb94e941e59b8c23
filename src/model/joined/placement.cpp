#include "model/joined/placement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "model/joined/notes.hpp"

namespace bimq::joining {
namespace {

using geometry::Transform;
using geometry::Vec3;

// Origins further apart than a site is wide: one of them is the map's own, so the offset is the building's location.
constexpr double kWidestSite = 10'000;

bool has_conversion(const Part& part) {
  return part.georeference["eastings_m"].number() && part.georeference["northings_m"].number();
}

Vec3 origin_on_map(const Datum& map) {
  return {map["eastings_m"].number().value_or(0), map["northings_m"].number().value_or(0),
          map["height_m"].number().value_or(0)};
}

double rotation(const Datum& map) { return map["map_rotation_rad"].number().value_or(0); }

// Scale holds the ratio of the units as well, which is already applied. What is left is the projection's, near 1.
double grid_factor(const Datum& map) {
  const double scale = map["map_scale"].number().value_or(1);
  const double factor = scale > 0 ? scale / std::pow(10, std::round(std::log10(scale))) : 1;
  return std::abs(factor - 1) < 0.01 ? factor : 1;
}

// Only codes can be told apart: one system has many names.
bool in_other_system(const Datum& a, const Datum& b) {
  const auto code = [](const Datum& map) -> std::string {
    const std::string name = fold_case(map["crs"].text());
    const size_t first = name.find_first_of("0123456789", name.find("epsg"));
    return first == std::string::npos ? "" : name.substr(first, name.find_first_not_of("0123456789", first) - first);
  };
  return !code(a).empty() && !code(b).empty() && code(a) != code(b);
}

Transform turned(double angle) { return Transform::frame({}, {0, 0, 1}, {std::cos(angle), std::sin(angle), 0}); }

// Rigid, so that no length, area or volume changes.
std::optional<Transform> move_between(const Datum& from, const Datum& to) {
  const Vec3 offset = origin_on_map(from) - origin_on_map(to);
  if (offset == Vec3(0) && rotation(from) == rotation(to)) return std::nullopt;
  Transform move = turned(rotation(from) - rotation(to));
  move.origin = turned(-rotation(to))(offset / Vec3(grid_factor(to), grid_factor(to), 1));
  return move;
}

}  // namespace

Placements place(std::span<const Part> parts, std::vector<std::string>& notes) {
  const auto first_mapped = std::ranges::find_if(parts, has_conversion);
  const Part& base = first_mapped != parts.end() ? *first_mapped : parts[0];
  Placements all{.of_parts = std::vector<Placement>(parts.size()), .georeference = base.model->georeference()};
  if (first_mapped == parts.end()) return all;
  std::vector<std::string> moved;
  std::vector<std::string> unmapped;
  std::vector<std::string> elsewhere;
  std::vector<std::string> withheld;
  for (size_t at = 0; at < parts.size(); ++at) {
    const Part& part = parts[at];
    Placement& placement = all.of_parts[at];
    if (!has_conversion(part)) {
      unmapped.push_back(part.name);
    } else if (in_other_system(part.georeference, base.georeference)) {
      elsewhere.push_back(part.name);
    } else if (const std::optional<Transform> move = move_between(part.georeference, base.georeference)) {
      const bool hidden = all.georeference != base.georeference || part.model->georeference() != part.georeference;
      placement.withheld = hidden && glm::length(move->origin) > kWidestSite;
      if (!placement.withheld) placement.move = move;
      (placement.withheld ? withheld : moved).push_back(part.name);
    }
  }
  const auto note = [&](const std::vector<std::string>& names,
                        fmt::format_string<std::string, const std::string&> text) {
    if (!names.empty()) notes.push_back(fmt::format(text, join_some(names, 8), base.name));
  };
  if (!moved.empty()) {
    notes.push_back(
        fmt::format("{}, from the coordinates of {} to those of {}.", kMovedNote, join_some(moved, 8), base.name));
  }
  note(unmapped,
       "Only some files have a map conversion. There is none in {}, whose coordinates are taken to be those of {}: if "
       "they are not, relations and distances across files are wrong.");
  note(elsewhere,
       "The map of {} has another coordinate system than that of {}, and bimq does not convert between them. The "
       "files' own coordinates are taken to be the same: if they are not, relations and distances across files are "
       "wrong.");
  note(withheld,
       "The shapes of {} are left out: their place in the coordinates of {} would tell the withheld location.");
  return all;
}

}  // namespace bimq::joining
