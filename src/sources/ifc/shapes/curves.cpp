#include <cmath>

#include "base/limits.hpp"
#include "sources/ifc/shapes/reader.hpp"

namespace bimq::ifc {
namespace {

using geometry::Conic;
using geometry::kPi;

// One end of a trimmed curve. A file may give either, or both.
struct Trim {
  std::optional<Vec3> point;
  std::optional<Parameter> parameter;
};

Conic read_conic(ShapeReader& reader, const Entity& curve) {
  const Transform frame = reader.axes(curve["Position"]);
  return {.centre = frame.origin,
          .x = frame.axes[0] * reader.length(curve.either("Radius", "SemiAxis1")),
          .y = frame.axes[1] * reader.length(curve.either("Radius", "SemiAxis2"))};
}

Path read_indexed(ShapeReader& reader, const Entity& curve) {
  const std::vector<Vec3> points = reader.point_list(curve["Points"]);
  Path path;
  for (const Vec3& point : curve["Segments"].is_null() ? std::span(points) : std::span<const Vec3>())
    path.line_to(point);
  curve["Segments"].for_each([&](const Parameter& segment) {
    std::vector<Vec3> stops;
    segment.for_each([&](const Parameter& index) {
      const int64_t number = index.integer().value_or(0);
      if (number < 1 || number > std::ssize(points)) throw Unbuildable{"an index is out of range"};
      stops.push_back(points[number - 1]);
    });
    if (stops.size() == 3 && equals_ignoring_case(segment.type_name(), "IfcArcIndex"))
      return path.add_arc_through(stops[0], stops[1], stops[2]);
    for (const Vec3& stop : stops) path.line_to(stop);
  });
  return path;
}

Path read_composite(ShapeReader& reader, const Entity& curve) {
  Path path;
  size_t count = 0;
  curve["Segments"].for_each([&](const Parameter& reference) {
    const ShapeReader::Nested segment(reader, reference);
    if (segment.is("IfcCurveSegment")) return path.append(read_curve_segment(reader, segment));
    if (!segment.is_a("IfcCompositeCurveSegment")) unsupported(segment);
    Path part = read_curve(reader, segment["ParentCurve"]);
    if (part.points.empty()) return;
    if (!ShapeReader::flag(segment["SameSense"])) part.reverse();
    // Exporters get the sense wrong, and the ends then tell.
    const auto gap_to = [&](const Vec3& end) {
      return std::min(glm::distance(end, part.points.front()), glm::distance(end, part.points.back()));
    };
    constexpr double kJoined = 1e-4;
    if (path.points.empty()) count = 0;
    if (count == 1 && gap_to(path.points.back()) > kJoined && gap_to(path.points.front()) < kJoined) path.reverse();
    if (count++ > 0 && glm::distance(path.points.back(), part.points.front()) >
                           kJoined + glm::distance(path.points.back(), part.points.back())) {
      part.reverse();
    }
    path.append(part);
  });
  return path;
}

Path read_spline(ShapeReader& reader, const Entity& curve, std::optional<double> from = {},
                 std::optional<double> to = {}) {
  const std::vector<geometry::Weighted> controls =
      read_controls(reader, curve["ControlPointsList"], curve["WeightsData"]);
  const geometry::Knots knots =
      read_knots(curve["Degree"], curve["KnotMultiplicities"], curve["Knots"], controls.size());
  const double first = from.value_or(knots.first());
  const double last = to.value_or(knots.last());
  Path path = geometry::spline_path(knots, controls, std::min(first, last), std::max(first, last));
  if (last < first) path.reverse();
  return path;
}

Path trim_line(ShapeReader& reader, const Entity& line, const std::array<Trim, 2>& ends) {
  Path path;
  for (const Trim& end : ends) {
    if (end.point) {
      path.line_to(*end.point);
    } else if (end.parameter) {
      const ShapeReader::Nested vector(reader, line["Dir"]);
      const double pace = is_length(*end.parameter) ? reader.metres() : reader.length(vector["Magnitude"]);
      const Vec3 step = reader.direction(vector["Orientation"], {1, 0, 0}) * pace;
      path.line_to(reader.point(line["Pnt"]) + step * ShapeReader::number(*end.parameter));
    }
  }
  return path;
}

Path trim_conic(ShapeReader& reader, const Entity& curve, const std::array<Trim, 2>& ends, bool forwards) {
  const Conic conic = read_conic(reader, curve);
  const auto angle_of = [&](const Trim& end, const Trim& other) {
    if (end.point) return conic.angle_of(*end.point);
    return reader.angle(end.parameter.value_or(Parameter::null()), other.parameter.value_or(Parameter::null()));
  };
  const double from = angle_of(ends[0], ends[1]);
  const double turn = (angle_of(ends[1], ends[0]) - from) * (forwards ? 1 : -1);
  double sweep = std::fmod(turn, 2 * kPi);
  if (turn > kPi && sweep < 1e-3) sweep = 0;  // A full turn that was rounded up, as 6.2832.
  if (sweep < 1e-8) sweep += 2 * kPi;
  Path path;
  path.add_arc(conic, from, forwards ? sweep : -sweep);
  return path;
}

// Any other curve is trimmed along its chords.
Path trim_chords(const Path& whole, double from, double to, bool forwards) {
  const bool closed = glm::distance(whole.at(0), whole.points.back()) < 10 * geometry::kSamePoint;
  if (!closed || (forwards ? to > from + 1e-9 : to < from - 1e-9)) return whole.between(from, to);
  const auto last = static_cast<double>(whole.points.size() - 1);
  Path path = whole.between(from, forwards ? last : 0);
  path.append(whole.between(forwards ? 0 : last, to));
  return path;
}

Path trim(ShapeReader& reader, const Parameter& basis, const std::array<Trim, 2>& ends, bool forwards) {
  const ShapeReader::Nested curve(reader, basis);
  if (curve.is("IfcLine")) return trim_line(reader, curve, ends);
  if (curve.is_a("IfcConic")) return trim_conic(reader, curve, ends, forwards);
  if (curve.is_a("IfcSurfaceCurve")) return trim(reader, curve["Curve3D"], ends, forwards);
  const Trim& start = ends[0];
  const Trim& end = ends[1];
  if (start.point && end.point) {
    if (curve.is("IfcTrimmedCurve"))
      return trim(reader, curve["BasisCurve"], ends, forwards == ShapeReader::flag(curve["SenseAgreement"]));
    const Path whole = read_curve(reader, basis);
    return trim_chords(whole, whole.position_nearest(*start.point), whole.position_nearest(*end.point), forwards);
  }
  if (!start.parameter || !end.parameter) unsupported(curve);
  const double from = ShapeReader::number(*start.parameter);
  const double to = ShapeReader::number(*end.parameter);
  if (curve.is_a("IfcBSplineCurve")) return read_spline(reader, curve, from, to);
  if (!curve.is("IfcPolyline")) unsupported(curve);
  return trim_chords(read_curve(reader, basis), from, to, forwards);
}

// By distances along it. A part is measured by its chords.
Path trim_by_length(const Path& whole, double from, double to) {
  constexpr double kRounding = 1e-4;
  if (from < kRounding && to > whole.length() - kRounding) return whole;
  const auto position_at = [&](double distance) {
    distance *= 1 - (whole.lost_length / whole.length());
    for (size_t at = 1; at < whole.points.size(); ++at) {
      const double chord = glm::distance(whole.points[at - 1], whole.points[at]);
      if (distance < chord) return static_cast<double>(at - 1) + (distance / chord);
      distance -= chord;
    }
    return static_cast<double>(whole.points.size());
  };
  return whole.between(position_at(from), position_at(to));
}

// A point is preferred to a parameter, whose unit exporters mistake.
Trim read_trim(ShapeReader& reader, const Parameter& selects) {
  Trim end;
  selects.for_each([&](const Parameter& select) {
    if (select.reference()) end.point = reader.point(select);
    if (!select.reference()) end.parameter = select;
  });
  return end;
}

}  // namespace

geometry::Knots read_knots(const Parameter& degree, const Parameter& multiplicities, const Parameter& knots,
                           size_t controls) {
  std::vector<int64_t> counts;
  multiplicities.for_each([&](const Parameter& count) {
    counts.push_back(std::clamp<int64_t>(count.integer().value_or(0), 0, limits::kNesting));
  });
  std::vector<double> all;
  size_t at = 0;
  knots.for_each([&](const Parameter& knot) {
    all.insert(all.end(), at < counts.size() ? counts[at++] : 0, ShapeReader::number(knot));
  });
  const auto order = static_cast<size_t>(std::clamp<int64_t>(degree.integer().value_or(0), 0, limits::kNesting));
  if (knots.is_null()) {  // A Bezier curve, in pieces.
    for (size_t knot = 0; order > 0 && knot <= controls + order; ++knot)
      all.push_back(static_cast<double>(std::min(knot == 0 ? 0 : (knot - 1) / order, (controls - 1) / order)));
  }
  return {order, std::move(all), controls};
}

std::vector<geometry::Weighted> read_controls(ShapeReader& reader, const Parameter& points, const Parameter& weights) {
  std::vector<geometry::Weighted> controls;
  points.for_each([&](const Parameter& reference) { controls.emplace_back(reader.point(reference), 1); });
  size_t at = 0;
  weights.for_each([&](const Parameter& weight) {
    if (!(ShapeReader::number(weight) > 0)) throw Unbuildable{"a B-spline's weight is not positive"};
    if (at < controls.size()) controls[at++] *= ShapeReader::number(weight);
  });
  return controls;
}

Path read_curve(ShapeReader& reader, const Parameter& reference) {
  const ShapeReader::Nested curve(reader, reference);
  Path path;
  if (curve.is("IfcPolyline")) {
    curve["Points"].for_each([&](const Parameter& point) { path.line_to(reader.point(point)); });
  } else if (curve.is("IfcTrimmedCurve")) {
    path = trim(reader, curve["BasisCurve"], {read_trim(reader, curve["Trim1"]), read_trim(reader, curve["Trim2"])},
                ShapeReader::flag(curve["SenseAgreement"]));
  } else if (curve.is("IfcGradientCurve")) {
    path = with_heights(read_curve(reader, curve["BaseCurve"]), read_composite(reader, curve));
  } else if (curve.is_a("IfcCompositeCurve") && !curve.is("IfcSegmentedReferenceCurve")) {
    path = read_composite(reader, curve);
  } else if (curve.is("IfcIndexedPolyCurve")) {
    path = read_indexed(reader, curve);
  } else if (curve.is_a("IfcConic")) {
    path.add_arc(read_conic(reader, curve), 0, 2 * kPi);
  } else if (curve.is_a("IfcBSplineCurve")) {
    path = read_spline(reader, curve);
  } else if (curve.is_a("IfcSurfaceCurve")) {
    path = read_curve(reader, curve["Curve3D"]);
  } else {
    unsupported(curve);
  }
  reader.spend(path.points.size());
  return path;
}

Path read_curve_between(ShapeReader& reader, const Parameter& reference, const Vec3& from, const Vec3& to,
                        bool forwards) {
  Path path = trim(reader, reference, {Trim{.point = from}, Trim{.point = to}}, forwards);
  reader.spend(path.points.size());
  return path;
}

Path read_directrix(ShapeReader& reader, const Entity& sweep) {
  const Parameter start = sweep["StartParam"];
  const Parameter end = sweep["EndParam"];
  const ShapeReader::Nested curve(reader, sweep["Directrix"]);
  if (start.is_null() && end.is_null()) return read_curve(reader, sweep["Directrix"]);
  if (curve.is("IfcGradientCurve")) {
    const std::shared_ptr<const Alignment> line = reader.alignment(sweep["Directrix"]);
    return line->between(reader.length_or(start, 0), reader.length_or(end, line->stations.back()));
  }
  if (curve.is("IfcLine")) return trim_line(reader, curve, {Trim{.parameter = start}, Trim{.parameter = end}});
  if (is_length(start) || is_length(end)) {
    return trim_by_length(read_curve(reader, sweep["Directrix"]), reader.length_or(start, 0),
                          reader.length_or(end, geometry::kInfinity));
  }
  if (curve.is_a("IfcConic"))
    return trim_conic(reader, curve, {Trim{.parameter = start}, Trim{.parameter = end}}, true);
  if (curve.is_a("IfcBSplineCurve")) return read_spline(reader, curve, start.real(), end.real());
  // By the standard, 0 to 1 on a polyline is its first leg. Exporters write that for all of a bent bar.
  if (curve.is("IfcPolyline") && !(start.real() == 0 && end.real() == 1)) {
    const Path whole = read_curve(reader, sweep["Directrix"]);
    const auto past_the_end = static_cast<double>(whole.points.size());
    return trim_chords(whole, start.real().value_or(0), end.real().value_or(past_the_end), true);
  }
  // No two exporters count along a composite curve alike, and they mean all of it.
  if (start.real().value_or(0) > 0 && !curve.is("IfcTrimmedCurve"))
    throw Unbuildable{"a sweep starts part of the way along a composite curve"};
  return read_curve(reader, sweep["Directrix"]);
}

}  // namespace bimq::ifc
