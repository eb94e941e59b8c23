#include "sources/ifc/location.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::ifc {
namespace {

void set_if_present(Datum& object, std::string_view key, Datum value) {
  if (!value.is_null() && object.find(key) == nullptr) object.set(key, std::move(value));
}

std::vector<double> reals(const Parameter& list) {
  std::vector<double> all;
  list.for_each([&](const Parameter& item) { all.push_back(item.real().value_or(0)); });
  return all;
}

// Degrees, minutes, seconds and millionths of a second. Some exporters put the sign on the first only.
Datum degrees(const Parameter& compound) {
  std::vector<double> parts = reals(compound);
  if (parts.empty()) return {};
  parts.resize(4);
  const double size =
      std::abs(parts[0]) + (std::abs(parts[1]) / 60) + ((std::abs(parts[2]) + (std::abs(parts[3]) / 1e6)) / 3600);
  return round_stored(std::ranges::min(parts) < 0 ? -size : size);
}

Datum address(Decoder& decoder, const Parameter& reference) {
  Entity entity;
  if (!decoder.load(reference, entity)) return {};
  std::vector<std::string> lines;
  for (const schema::Term part :
       std::to_array<schema::Term>({"AddressLines", "PostalCode", "Town", "Region", "Country"})) {
    entity[part].for_each([&](const Parameter& line) {
      if (const std::string text(trim(line.string())); !text.empty()) lines.push_back(text);
    });
  }
  return Datum::text_or_null(join(lines));
}

void add_map_conversion(Decoder& decoder, const ProjectUnits& units, const Entity& conversion, Datum& out) {
  // Map coordinates are in the map's own unit, if it has one. A Scale from the project's unit to metres says as much.
  double scale = units.metres_per_length_unit();
  if (std::abs((conversion["Scale"].real().value_or(1) / scale) - 1) < 0.01) scale = 1;
  if (Entity crs; decoder.load(conversion["TargetCRS"], crs)) {
    set_if_present(out, "crs", Datum::text_or_null(crs["Name"].string()));
    set_if_present(out, "geodetic_datum", Datum::text_or_null(crs["GeodeticDatum"].string()));
    set_if_present(out, "vertical_datum", Datum::text_or_null(crs["VerticalDatum"].string()));
    if (const std::optional<Unit> unit = read_unit(decoder, crs["MapUnit"].reference().value_or(0)))
      scale = unit->scale;
  }
  const auto set_length = [&](std::string_view key, const Parameter& value) {
    const std::optional<double> stored = value.real();
    if (stored && value.type_name() != "IFCPLANEANGLEMEASURE") set_if_present(out, key, round_stored(*stored * scale));
  };
  set_length("eastings_m", conversion.either("Eastings", "FirstCoordinate"));
  set_length("northings_m", conversion.either("Northings", "SecondCoordinate"));
  set_length("height_m", conversion.either("OrthogonalHeight", "Height"));
  if (const std::optional<double> across = conversion["XAxisAbscissa"].real()) {
    const double turn = std::atan2(conversion["XAxisOrdinate"].real().value_or(0), *across);
    set_if_present(out, "map_rotation_rad", round_significant(turn, 6));
  }
  set_if_present(out, "map_scale", conversion["Scale"].real());
}

// Exporters write a context's direction right beside it. Looking there first spares a summary the second pass over the
// file that indexes geometry.
std::vector<double> direction_beside(const Document& document, uint64_t neighbour, uint64_t ref) {
  constexpr uint64_t kReach = 2048;
  const step::Entry* entry = document.index().find(neighbour);
  if (entry == nullptr) return {};
  std::string text = document.file().slice(entry->offset - std::min<uint64_t>(entry->offset, kReach), 2 * kReach);
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\r' || letter == '\n'; });
  const std::string head = fmt::format(";#{}=IFCDIRECTION((", ref);
  const size_t begin = text.find(head);
  const size_t end = text.find("));", begin);
  if (end == std::string::npos || text.find("/*") != std::string::npos) return {};
  std::vector<double> ratios;
  for (const std::string_view number : split(std::string_view(text).substr(0, end).substr(begin + head.size()), ',')) {
    const std::optional<double> ratio = parse_real(number);
    if (!ratio) return {};
    ratios.push_back(*ratio);
  }
  return ratios;
}

// As x and y of a unit vector, from the first of the project's contexts that has one.
Datum true_north(const Document& document, Decoder& decoder, const Entity& project) {
  Datum north;
  Entity context;
  project["RepresentationContexts"].for_each([&](const Parameter& reference) {
    if (!north.is_null() || !decoder.load(reference, context)) return;
    const std::optional<uint64_t> ref = context["TrueNorth"].reference();
    if (!ref) return;
    std::vector<double> ratios = direction_beside(document, reference.reference().value_or(0), *ref);
    if (Entity direction; ratios.empty() && decoder.geometry().load(*ref, direction))
      ratios = reals(direction["DirectionRatios"]);
    ratios.resize(2);
    const double length = std::hypot(ratios[0], ratios[1]);
    if (!std::isnormal(length)) return;
    // To nine places, as exporters write a cosine of 6e-17. Adding zero drops the sign of a zero.
    const auto part = [&](double ratio) { return (std::round(ratio / length * 1e9) / 1e9) + 0.0; };
    north = Datum::List{part(ratios[0]), part(ratios[1])};
  });
  return north;
}

// In the file's length unit. Nothing unless each placement on the way is local and upright.
std::optional<double> height_within(EntityReader& reader, std::optional<uint64_t> placement,
                                    std::optional<uint64_t> outer) {
  if (!placement) return std::nullopt;
  double height = 0;
  Entity local;
  Entity axes;
  Entity part;
  for (int depth = 0; placement && placement != outer; ++depth, placement = local["PlacementRelTo"].reference()) {
    if (depth == limits::kNesting || !reader.load(*placement, local) || !local.is("IfcLocalPlacement") ||
        !reader.load(local["RelativePlacement"], axes)) {
      return std::nullopt;
    }
    if (depth > 0 && reader.load(axes["Axis"], part) &&
        reals(part["DirectionRatios"]) != std::vector<double>{0, 0, 1}) {
      return std::nullopt;
    }
    if (!reader.load(axes["Location"], part)) return std::nullopt;
    if (const std::vector<double> point = reals(part["Coordinates"]); point.size() > 2) height += point[2];
  }
  return height;
}

}  // namespace

Datum read_georeference(const Decoding& decoding) {
  Datum out = Datum::object();
  decoding.with_decoder([&](Decoder& decoder) {
    Entity entity;
    Flaws flaws;
    for (const step::Listed* listed : decoding.document.listed("IfcSite")) {
      decoder.load(*listed, entity);
      set_if_present(out, "latitude_deg", degrees(entity["RefLatitude"]));
      set_if_present(out, "longitude_deg", degrees(entity["RefLongitude"]));
      set_if_present(out, "site_elevation_m", decoder.attribute(entity, "RefElevation", flaws).number());
      set_if_present(out, "site_address", address(decoder, entity["SiteAddress"]));
    }
    for (const step::Listed* listed : decoding.document.listed("IfcBuilding")) {
      decoder.load(*listed, entity);
      set_if_present(out, "building_address", address(decoder, entity["BuildingAddress"]));
    }
    for (const step::Listed* listed : decoding.document.listed("IfcProject")) {
      decoder.load(*listed, entity);
      set_if_present(out, "true_north", true_north(decoding.document, decoder, entity));
    }
    if (const auto conversions = decoding.document.listed("IfcCoordinateOperation"); !conversions.empty()) {
      decoder.load(*conversions[0], entity);
      add_map_conversion(decoder, decoding.units, entity, out);
    }
  });
  return out;
}

std::optional<double> read_elevation(const Decoding& decoding, const ElementTable& table, ElementId storey) {
  std::optional<double> elevation;
  decoding.with_decoder([&](Decoder& decoder) {
    Entity entity;
    Flaws flaws;
    table.load(decoder, storey, entity);
    elevation = decoder.attribute(entity, "Elevation", flaws).number();
    if (elevation) return;
    const std::optional<uint64_t> placement = entity["ObjectPlacement"].reference();
    std::optional<uint64_t> outer;
    if (const ElementId building = table.elements[storey].parent; building != kNoElement) {
      table.load(decoder, building, entity);
      outer = entity["ObjectPlacement"].reference();
    }
    if (const std::optional<double> height = height_within(decoder.geometry(), placement, outer)) {
      elevation = round_stored(*height * decoding.units.metres_per_length_unit());
    }
  });
  return elevation;
}

}  // namespace bimq::ifc
