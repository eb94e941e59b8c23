#include "query/audit/against_geometry.hpp"

#include <algorithm>
#include <cmath>

#include "base/ascii.hpp"
#include "base/text.hpp"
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

bool is_withheld(const View& view, const Pairing& pairing) {
  return view.withholds(pairing.stored, false) || view.withholds(pairing.computed, false);
}

std::optional<Disagreement> compare_one(const View& view, const Pairing& pairing, ElementId element,
                                        const Found& found) {
  const Figure& figure = *find_figure(pairing.computed);
  const double stored = found.value.number().value_or(0);
  const auto agrees = [&](std::optional<double> computed) {
    return computed &&
           std::abs(stored - *computed) <= std::max(pairing.slack, pairing.tolerance * std::max(stored, *computed));
  };
  const std::optional<double> computed = figure.of(view, element);
  if (!computed || agrees(computed)) return std::nullopt;
  const Figure* other = view.withholds(pairing.or_else, false) ? nullptr : find_figure(pairing.or_else);
  if (other != nullptr && agrees(other->of(view, element))) return std::nullopt;
  if (figure.kind == Figure::Kind::kLength && lies_flat(view, element)) return std::nullopt;
  return Disagreement{.element = element, .stored = found, .figure = &figure, .computed = *computed};
}

void compare(const View& view, const Pairing& pairing, std::span<const ElementId> all, std::vector<Disagreement>& out) {
  const Figure& figure = *find_figure(pairing.computed);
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
    if (const std::optional<Disagreement> one = compare_one(view, pairing, storing[at], values[at]))
      out.push_back(*one);
  }
}

}  // namespace

std::vector<Disagreement> disagreements_with_geometry(const View& view, std::span<const ElementId> elements) {
  std::vector<Disagreement> found;
  for (const Pairing& pairing : kPairings) {
    if (!is_withheld(view, pairing)) compare(view, pairing, elements, found);
  }
  return found;
}

bool disagrees_with_geometry(const View& view, ElementId element, const Found& stored) {
  const std::string key = name_key(stored.name);
  return std::ranges::any_of(kPairings, [&](const Pairing& pairing) {
    return equals_ignoring_case(pairing.stored, key) && pairing.applies(view[element]) && !is_withheld(view, pairing) &&
           compare_one(view, pairing, element, stored).has_value();
  });
}

}  // namespace bimq
