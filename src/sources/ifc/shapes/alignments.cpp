// IFC4X3's roads and railways: curves made of placed segments, and positions measured along them.
#include <algorithm>
#include <cmath>

#include "base/sorted.hpp"
#include "sources/ifc/shapes/reader.hpp"

namespace bimq::ifc {
namespace {

// Half a metre strays a tenth of a millimetre from a curve of 300 m radius.
size_t steps_for(ShapeReader& reader, double length) {
  const auto steps = static_cast<size_t>(std::clamp(std::ceil(std::abs(length) / 0.5), 8.0, 1e6));
  reader.spend(steps);
  return steps;
}

// From the origin along x, turning as heading(distance) does.
template <typename Heading>
Path integrate(ShapeReader& reader, double start, double length, Heading heading) {
  const size_t steps = steps_for(reader, length);
  const double step = length / static_cast<double>(steps);
  Path path{.points = {Vec3(0)}, .curved = true, .inexact = true};
  Vec3 before(1, 0, 0);
  for (size_t at = 0; at < steps; ++at) {
    const auto tangent = [&](double share) {
      const double angle = heading(start + (step * (static_cast<double>(at) + share))) - heading(start);
      return Vec3(std::cos(angle), std::sin(angle), 0);
    };
    const Vec3 after = tangent(1);
    path.line_to(path.points.back() + (before + 4.0 * tangent(0.5) + after) * (std::abs(step) / 6));  // Simpson's rule.
    before = after;
  }
  return path;
}

// A parabola between two grades, or a cubic transition. Its parameter is taken as x.
Path read_polynomial(ShapeReader& reader, const Entity& curve, double start, double length) {
  const double metres = reader.metres();
  const auto at = [&](double t) {
    Vec3 point(0);
    for (int axis = 0; axis < 2; ++axis) {
      double power = metres;
      (axis == 0 ? curve["CoefficientsX"] : curve["CoefficientsY"]).for_each([&](const Parameter& term) {
        point[axis] += ShapeReader::number(term) * std::exchange(power, power * t / metres);
      });
    }
    return point;
  };
  const size_t steps = steps_for(reader, length);
  const Transform back = Transform::frame(at(start), {0, 0, 1}, at(start + 1e-5) - at(start - 1e-5)).inverse();
  Path path{.curved = true, .inexact = true};
  for (size_t step = 0; step <= steps; ++step)
    path.line_to(back(at(start + (length * static_cast<double>(step) / static_cast<double>(steps)))));
  return path;
}

// The horizontal distance to each point.
std::vector<double> stations_of(const Path& path) {
  if (path.points.size() < 2) throw Unbuildable{"a curve has no length"};
  std::vector<double> stations = {0};
  for (size_t at = 1; at < path.points.size(); ++at) {
    stations.push_back(stations.back() + glm::length(geometry::Vec2(path.points[at] - path.points[at - 1])));
  }
  return stations;
}

double position_on(size_t chord, std::span<const double> measures, double value) {
  const double span = measures[chord + 1] - measures[chord];
  return static_cast<double>(chord) + (span > 0 ? (value - measures[chord]) / span : 0);
}

// Where on a path a rising measure of its points has a value.
double position_of(std::span<const double> measures, double value) {
  const size_t chord = std::ranges::upper_bound(measures.subspan(1, measures.size() - 2), value) - measures.begin() - 1;
  return position_on(chord, measures, value);
}

// The same for rising values, each found from the chord of the last.
double next_position_of(std::span<const double> measures, double value, size_t& chord) {
  while (chord + 2 < measures.size() && measures[chord + 1] <= value) ++chord;
  return position_on(chord, measures, value);
}

}  // namespace

Path read_curve_segment(ShapeReader& reader, const Entity& segment) {
  const ShapeReader::Nested parent(reader, segment["ParentCurve"]);
  const bool is_angle =
      parent.is("IfcCircle") && equals_ignoring_case(segment["SegmentLength"].type_name(), "IfcParameterValue");
  const double start = reader.length(segment["SegmentStart"]);
  const double length = is_angle ? reader.angle(segment["SegmentLength"]) * reader.length(parent["Radius"])
                                 : reader.length(segment["SegmentLength"]);
  Path path{.points = {Vec3(0)}};
  if (parent.is("IfcLine") || length == 0) {
    path.line_to({std::abs(length), 0, 0});
  } else if (parent.is("IfcCircle")) {
    path = integrate(reader, 0, length, [radius = reader.length(parent["Radius"])](double s) { return s / radius; });
  } else if (parent.is("IfcClothoid")) {
    path = integrate(reader, start, length, [a = reader.length(parent["ClothoidConstant"])](double s) {
      return s * s / (2 * a * std::abs(a));
    });
  } else if (parent.is("IfcPolynomialCurve")) {
    path = read_polynomial(reader, parent, start, length);
  } else {
    unsupported(parent);
  }
  path.transform(reader.axes(segment["Placement"]));
  return path;
}

Path with_heights(const Path& plan, const Path& heights) {
  const std::vector<double> stations = stations_of(plan);
  std::vector<double> along;
  for (const Vec3& point : heights.points) along.push_back(std::max(point.x, along.empty() ? point.x : along.back()));
  if (along.size() < 2) throw Unbuildable{"a curve has no length"};
  std::vector<double> all = stations;
  std::ranges::copy_if(along, std::back_inserter(all),
                       [&](double station) { return station > 0 && station < stations.back(); });
  std::ranges::inplace_merge(all, all.begin() + std::ssize(stations));
  drop_repeats(all);
  Path path{.curved = true, .inexact = true};
  size_t plan_chord = 0;
  size_t height_chord = 0;
  for (const double station : all) {
    const Vec3 point(geometry::Vec2(plan.at(next_position_of(stations, station, plan_chord))),
                     heights.at(next_position_of(along, station, height_chord)).y);
    // Segments meet only as well as their placements were rounded, and a tiny chord would point anywhere.
    if (path.points.empty() || glm::distance(path.points.back(), point) > 0.01) path.line_to(point);
  }
  return path;
}

double Alignment::position_at(double station) const {
  constexpr double kSlack = 0.5;  // Chords fall short of a long curve, and exporters round.
  if (station < -kSlack || station > stations.back() + kSlack) throw Unbuildable{"it lies past an end of its curve"};
  return position_of(stations, station);
}

Path Alignment::between(double from, double to) const { return path.between(position_at(from), position_at(to)); }

std::shared_ptr<const Alignment> ShapeReader::alignment(const Parameter& curve) {
  const uint64_t ref = Nested(*this, curve).place().ref;
  return keep(alignments_, ref, [&] {
    Path path = read_curve(*this, curve);
    std::vector<double> stations = stations_of(path);
    kept_points_ += stations.size() / 4;  // A solid's point brings faces with it, and takes that much more room.
    return std::make_shared<const Alignment>(Alignment{.path = std::move(path), .stations = std::move(stations)});
  });
}

Transform read_station(ShapeReader& reader, const Entity& expression) {
  const std::shared_ptr<const Alignment> basis = reader.alignment(expression["BasisCurve"]);
  const Path& path = basis->path;
  const Parameter distance = expression["DistanceAlong"];
  // A polyline's parameter counts its legs, and an alignment's is its length.
  const bool counts_legs = !distance.type_name().empty() && !is_length(distance) &&
                           ShapeReader::Nested(reader, expression["BasisCurve"]).is("IfcPolyline");
  const double position =
      std::clamp(counts_legs ? ShapeReader::number(distance) : basis->position_at(reader.length(distance)), 0.0,
                 static_cast<double>(path.points.size() - 1));
  // Chords only stand for a curve, whose tangent turns evenly. At a true corner the leg before it counts.
  const Vec3 ahead = path.curved ? path.at(position + 0.5) - path.at(position - 0.5)
                                 : path.at(std::max(position, 1e-3)) - path.at(position - 1e-3);
  const Vec3 tangent = geometry::unit(ahead, {1, 0, 0});
  Transform frame = Transform::frame(path.at(position), geometry::across(tangent, {0, 0, 1}), tangent);
  frame.origin =
      frame({reader.length_or(expression["OffsetLongitudinal"], 0), reader.length_or(expression["OffsetLateral"], 0),
             reader.length_or(expression["OffsetVertical"], 0)});
  return frame;
}

}  // namespace bimq::ifc
