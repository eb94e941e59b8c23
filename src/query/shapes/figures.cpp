#include "query/shapes/figures.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "query/shapes/facing.hpp"
#include "query/shapes/file_order.hpp"
#include "query/shapes/room_areas.hpp"
#include "query/shapes/sizes.hpp"
#include "query/shapes/storeys.hpp"
#include "query/shapes/wholes.hpp"

namespace bimq {
namespace {

using geometry::Measures;
using geometry::Outline;
using Number = std::optional<double>;
using enum Figure::Kind;
using enum Figure::Needs;

bool is_storey(const Element& element) { return element.is_a("IfcBuildingStorey"); }
bool has_front(const Element& element) { return is_wall(element) || is_filler(element); }
bool has_plan(const Element& element) {
  constexpr auto kClasses = std::to_array<schema::Term>(
      {"IfcWall", "IfcSlab", "IfcRoof", "IfcCovering", "IfcFooting", "IfcColumn", "IfcRamp", "IfcSpace"});
  return std::ranges::any_of(kClasses, [&](schema::Term term) { return element.is_a(term); });
}

template <Number Measures::* kFigure>
Number measured(const View& view, ElementId element) {
  return whole_measures(view, element).*kFigure;
}

template <size_t kAt>
Number corner(const View& view, ElementId element) {
  const auto box = whole_measures(view, element).box;
  return box ? Number((*box)[kAt]) : std::nullopt;
}

template <Number Sizes::* kFigure>
Number sized(const View& view, ElementId element) {
  return sizes_of(view, element).*kFigure;
}

template <double (Outline::*kFigure)() const>
Number of_footprint(const View& view, ElementId element) {
  const Outline& outline = net_footprint(view, element);
  return outline.empty() ? std::nullopt : Number((outline.*kFigure)());
}

template <double (Outline::*kFigure)() const>
Number of_storey(const View& view, ElementId element) {
  if (!is_storey(view[element])) return std::nullopt;
  const Outline& outline = storey_outline(view, element).outer;
  return outline.empty() ? std::nullopt : Number((outline.*kFigure)());
}

template <Number RoomAreas::* kFigure>
Number of_room(const View& view, ElementId element) {
  return is_room(view[element]) ? room_areas(view, element).*kFigure : std::nullopt;
}

Number side_area(const View& view, ElementId element) {
  if (!is_filler(view[element])) return is_wall(view[element]) ? sizes_of(view, element).side_area : std::nullopt;
  const std::optional<Pane>& pane = pane_of(view, element);
  return pane ? Number(pane->area) : std::nullopt;
}

Number floor_area(const View& view, ElementId element) {
  return is_room(view[element]) ? of_footprint<&Outline::area>(view, element) : std::nullopt;
}

Number window_to_floor(const View& view, ElementId element) {
  // With one of the two, the ratio would give the other away.
  if (view.withholds("Geometry.FloorArea", false) || view.withholds("Geometry.WindowArea", false)) return std::nullopt;
  const Number floor = floor_area(view, element);
  const Number windows = of_room<&RoomAreas::window_area>(view, element);
  return floor && windows ? Number(*windows / *floor) : std::nullopt;
}

Number storey_height(const View& view, ElementId element) {
  return is_storey(view[element]) ? floor_to_floor(view, element) : std::nullopt;
}

constexpr auto kFigures = std::to_array<Figure>({
    {"Geometry.Volume", "volume", kVolume, kMeasures, measured<&Measures::volume>, nullptr, true},
    {"Geometry.GrossVolume", "gross_volume", kVolume, kMeasures, measured<&Measures::gross_volume>, nullptr, true},
    {"Geometry.SurfaceArea", "surface_area", kArea, kMeasures, measured<&Measures::surface_area>, nullptr, true},
    {"Geometry.Length", "length", kLength, kMesh, sized<&Sizes::length>, nullptr, true},
    {"Geometry.Width", "width", kLength, kMesh, sized<&Sizes::width>},
    {"Geometry.Height", "height", kLength, kMesh, sized<&Sizes::height>},
    {"Geometry.FootprintArea", "footprint_area", kArea, kMesh, of_footprint<&Outline::area>, has_plan, true},
    {"Geometry.Perimeter", "perimeter", kLength, kMesh, of_footprint<&Outline::perimeter>, has_plan},
    {"Geometry.SideArea", "side_area", kArea, kMesh, side_area, has_front, true},
    {"Geometry.GrossSideArea", "gross_side_area", kArea, kMesh, sized<&Sizes::gross_side_area>, is_wall, true},
    {"Geometry.FloorArea", "floor_area", kArea, kMesh, floor_area, is_room, true},
    {"Geometry.WallArea", "wall_area", kArea, kRoomsWindows, of_room<&RoomAreas::wall_area>, is_room, true},
    {"Geometry.WindowArea", "window_area", kArea, kRoomsWindows, of_room<&RoomAreas::window_area>, is_room, true},
    {"Geometry.WindowToFloorRatio", "window_to_floor_ratio", kRatio, kRoomsWindows, window_to_floor, is_room},
    {"Geometry.OutlineArea", "outline_area", kArea, kStorey, of_storey<&Outline::area>, is_storey, true},
    {"Geometry.OutlinePerimeter", "outline_perimeter", kLength, kStorey, of_storey<&Outline::perimeter>, is_storey},
    {"Geometry.FloorToFloorHeight", "floor_to_floor_height", kLength, kStorey, storey_height, is_storey},
    {"Geometry.Azimuth", "azimuth", kAngle, kFacing, azimuth_of, has_front},
    {"Geometry.MinX", "", kCoordinate, kMeasures, corner<0>},
    {"Geometry.MinY", "", kCoordinate, kMeasures, corner<1>},
    {"Geometry.MinZ", "", kCoordinate, kMeasures, corner<2>},
    {"Geometry.MaxX", "", kCoordinate, kMeasures, corner<3>},
    {"Geometry.MaxY", "", kCoordinate, kMeasures, corner<4>},
    {"Geometry.MaxZ", "", kCoordinate, kMeasures, corner<5>},
});

}  // namespace

void Figure::load(const View& view, std::span<const ElementId> elements) const {
  if (needs != kStorey) load_shapes(view, elements);
  if (needs == kMeasures) return;
  if (needs == kFacing) load_facings(view, elements);
  for_each_shape(view, elements, [&](ElementId element) { compute(view, element); });
}

void load_listed_figures(const View& view, std::span<const Figure* const> wanted, std::span<const ElementId> elements) {
  for_each_shape(view, elements, [&](ElementId element) {
    for (const Figure* figure : wanted) {
      if (figure->needs == kMesh && figure->is_listed(view[element])) figure->compute(view, element);
    }
  });
}

std::optional<double> Figure::of(const View& view, ElementId element) const {
  const Number exact = compute(view, element);
  if (!exact || !std::isfinite(*exact)) return std::nullopt;
  // Adding zero drops the sign of a zero.
  return kind == kCoordinate ? (std::round(*exact * 1e4) / 1e4) + 0.0 : round_significant(*exact, 6);
}

const ValueType& Figure::type() const {
  static constexpr auto kTypes = std::to_array<ValueType>({{"IfcVolumeMeasure", "m3"},
                                                           {"IfcAreaMeasure", "m2"},
                                                           kMetres,
                                                           kMetres,
                                                           {"IfcRatioMeasure", ""},
                                                           {"IfcPlaneAngleMeasure", "rad"}});
  return kTypes.at(static_cast<size_t>(kind));
}

std::span<const Figure, kFigureCount> figures() { return kFigures; }

const Figure* find_figure(std::string_view field) {
  const auto* const found = std::ranges::find(kFigures, field, &Figure::field);
  return found != kFigures.end() ? found : nullptr;
}

}  // namespace bimq
