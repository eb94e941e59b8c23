#include "query/audit/gross_errors.hpp"

#include <algorithm>

#include "query/shapes/wholes.hpp"

namespace bimq {
namespace {

// Not a duct, a door or a steel section, which may be drawn as a block and rightly store far less.
bool fills_its_shape(const Element& element) {
  constexpr auto kClasses = std::to_array<schema::Term>({"IfcWall", "IfcSlab", "IfcFooting", "IfcSpace"});
  return std::ranges::any_of(kClasses, [&](schema::Term term) { return element.is_a(term); });
}

}  // namespace

std::optional<double> believable_figure(const View& view, ElementId element, const Figure& figure) {
  // Some of a whole's parts may be hidden, or have no shape.
  if (view.withholds(figure.field, false) || !shaped_parts(view, element).empty()) return std::nullopt;
  const double least = figure.kind == Figure::Kind::kVolume ? 1e-4 : 1e-2;
  const std::optional<double> size = figure.of(view, element);
  return size && *size >= least && *size <= kLargestUsualSize ? size : std::nullopt;
}

bool is_grossly_wrong(const View& view, ElementId element, double stored, const Figure& figure) {
  constexpr double kGrossFactor = 10;
  constexpr double kHollowFactor = 500;
  constexpr double kBeyondBelief = 100 * kLargestUsualSize;
  const std::optional<double> size = believable_figure(view, element, figure);
  if (!size) return stored > kBeyondBelief;
  if (stored < *size) return stored * (fills_its_shape(view[element]) ? kGrossFactor : kHollowFactor) < *size;
  if (stored <= kGrossFactor * *size) return false;
  // The stored volume may be gross, of a wall that is nearly all opening.
  return figure.kind != Figure::Kind::kVolume ||
         stored > kGrossFactor * believable_figure(view, element, *find_figure("Geometry.GrossVolume")).value_or(0);
}

}  // namespace bimq
