#include "sources/gbxml/facts.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::gbxml {
namespace {

std::string texts_of(const Node& node, std::initializer_list<std::string_view> children, std::string_view separator) {
  std::vector<std::string> pieces;
  for (const std::string_view child : children) {
    if (const std::string_view text = node.text_of(child); !text.empty()) pieces.emplace_back(text);
  }
  return join(pieces, separator);
}

}  // namespace

void read_root(const Node& root, const Units& units, FileFacts& facts) {
  facts.declared_schema = trim(fmt::format("gbXML {}", root.attribute("version")));
  facts.units = units.declared();
  if (const std::string_view where = root.attribute("SurfaceReferenceLocation"); !where.empty())
    facts.header.set("surface_reference_location", where);
}

// Other programs may have changed the file since the one that made it.
void read_history(const Node& history, FileFacts& facts) {
  const Node* created = history.child("CreatedBy");
  const std::string_view maker = created != nullptr ? created->attribute("programId") : std::string_view();
  for (const Node& program : history.children) {
    if (program.name == "ProgramInfo" && (facts.authoring_tool.empty() || program.attribute("id") == maker))
      facts.authoring_tool = texts_of(program, {"ProductName", "Version"}, " ");
  }
}

void read_location(const Node& campus, const Units& units, Draft& draft) {
  const Node nowhere;
  const Node& location = campus.child("Location") != nullptr ? *campus.child("Location") : nowhere;
  const auto number = [&](std::string_view name) {
    const Node* value = location.child(name);
    return number_in(location.text_of(name), name, draft.facts.name, value != nullptr ? value->line : 0);
  };
  const auto set = [&](std::string_view key, double value) {
    if (std::isfinite(value)) draft.georeference.set(key, round_stored(value));
  };
  set("latitude_deg", number("Latitude"));
  set("longitude_deg", number("Longitude"));
  if (const Node* elevation = location.child("Elevation"))
    set("site_elevation_m", number("Elevation") * units.scale_of(*elevation));
  if (std::string address = texts_of(location, {"Name", "ZipcodeOrPostalCode"}, ", "); !address.empty())
    draft.georeference.set("site_address", std::move(address));

  // The y axis is so far clockwise from north, and is north if the file is silent.
  const double degrees = location.text_of("CADModelAzimuth").empty() ? 0 : number("CADModelAzimuth");
  if (!std::isfinite(degrees)) return;
  const double turn = degrees / 180 * geometry::kPi;
  const auto part = [](double ratio) { return (std::round(ratio * 1e9) / 1e9) + 0.0; };
  draft.georeference.set("true_north", Datum::List{part(-std::sin(turn)), part(std::cos(turn))});
}

}  // namespace bimq::gbxml
