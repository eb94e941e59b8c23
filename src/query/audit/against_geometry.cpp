#include "query/audit/against_geometry.hpp"

#include <algorithm>
#include <cmath>

#include "query/fields/column.hpp"
#include "query/shapes/sizes.hpp"

namespace bimq {
namespace {

struct Pairing {
  std::string_view stored;
  std::string_view computed;
  bool (*applies)(const Element& element);
  double tolerance = 0.05;
  std::string_view or_else;  // Exporters differ on what is gross: a match with this figure will do too.
  double slack = 0;          // A difference that is never too much.
};

// Exporters give an opening the volume of its door or its wall.
bool has_bulk(const Element& element) { return !element.is_a("IfcFeatureElement"); }
bool is_room(const Element& element) { return element.is_a("IfcSpace"); }

// A door's shape takes in its trim, and a wall's or a beam's length may run to the middle of a joint.
constexpr auto kPairings = std::to_array<Pairing>({
    {"NetVolume", "Geometry.Volume", has_bulk},
    {"GrossVolume", "Geometry.GrossVolume", has_bulk, 0.1, "Geometry.Volume"},
    {"Volume", "Geometry.Volume", has_bulk, 0.05, "Geometry.GrossVolume"},
    {"NetFloorArea", "Geometry.FloorArea", is_room},
    {"NetSideArea", "Geometry.SideArea", is_wall, 0.1},
    {"Length", "Geometry.Length", is_linear, 0.1},
    {"Length", "Geometry.Length", is_wall, 0.1, "Geometry.Width", 0.4},
    {"Attributes.OverallWidth", "Geometry.Length", is_filler, 0.25},
    {"Attributes.OverallHeight", "Geometry.Height", is_filler, 0.25},
});

// A skylight's height is not upright.
bool lies_flat(const View& view, ElementId element) {
  return is_filler(view[element]) && sizes_of(view, element).height < sizes_of(view, element).width;
}

void compare(const View& view, const Pairing& pairing, std::span<const ElementId> all, std::vector<Disagreement>& out) {
  const Figure& figure = *find_figure(pairing.computed);
  const Figure* other = view.withholds(pairing.or_else, false) ? nullptr : find_figure(pairing.or_else);
  std::vector<ElementId> elements;
  std::ranges::copy_if(all, std::back_inserter(elements), [&](ElementId id) { return pairing.applies(view[id]); });
  const Column column(Field(view, pairing.stored), elements, Column::choose_number);
  std::vector<ElementId> storing;
  std::vector<Found> values;
  for (size_t at = 0; at < column.size(); ++at) {
    if (!column[at].chosen() || column[at].found.value.unit() != figure.type().unit) continue;
    storing.push_back(elements[at]);
    values.push_back(column[at].found);
  }
  figure.load(view, storing);
  for (size_t at = 0; at < storing.size(); ++at) {
    const double stored = values[at].value.number().value_or(0);
    const auto agrees = [&](std::optional<double> computed) {
      return computed &&
             std::abs(stored - *computed) <= std::max(pairing.slack, pairing.tolerance * std::max(stored, *computed));
    };
    const std::optional<double> computed = figure.of(view, storing[at]);
    if (!computed || agrees(computed) || (other != nullptr && agrees(other->of(view, storing[at])))) continue;
    if (figure.kind == Figure::Kind::kLength && lies_flat(view, storing[at])) continue;
    out.push_back({.element = storing[at], .stored = values[at], .figure = &figure, .computed = *computed});
  }
}

}  // namespace

std::vector<Disagreement> disagreements_with_geometry(const View& view, std::span<const ElementId> elements) {
  std::vector<Disagreement> found;
  for (const Pairing& pairing : kPairings) {
    if (!view.withholds(pairing.stored, false) && !view.withholds(pairing.computed, false))
      compare(view, pairing, elements, found);
  }
  return found;
}

}  // namespace bimq
