#pragma once

#include <span>
#include <vector>

#include "geometry/space.hpp"

namespace bimq::geometry {

// centre + x cos(t) + y sin(t). The two are at right angles, and as long as the radii.
struct Conic {
  Vec3 centre;
  Vec3 x;
  Vec3 y;

  [[nodiscard]] Vec3 at(double angle) const { return centre + x * std::cos(angle) + y * std::sin(angle); }
  [[nodiscard]] double angle_of(const Vec3& point) const {
    return std::atan2(glm::dot(point - centre, y) / glm::dot(y, y), glm::dot(point - centre, x) / glm::dot(x, x));
  }
};

// How many chords stand for an arc: each spans at most 7.5 degrees, and strays at most a millimetre.
size_t chords_for(double radius, double sweep);

// A curve as chords, and what they lack of it.
struct Path {
  std::vector<Vec3> points;
  double lost_area = 0;  // Between chords and curve, signed as an area seen from +z.
  double lost_length = 0;
  bool curved = false;
  bool inexact = false;  // What is lost is not wholly known, as on a spline.

  void line_to(const Vec3& point);
  // `sweep` is negative for clockwise.
  void add_arc(const Conic& conic, double from, double sweep);
  // A straight line if the three are in one.
  void add_arc_through(const Vec3& first, const Vec3& middle, const Vec3& last);
  void append(const Path& other);
  void reverse();
  void transform(const Transform& transform);
  // Drops a last point that repeats the first.
  void close();

  [[nodiscard]] double length() const;
  // Of the closed curve.
  [[nodiscard]] double perimeter() const;
  [[nodiscard]] double signed_area() const;

  // A position counts chords from the start: 1.5 is halfway along the second.
  [[nodiscard]] double position_nearest(const Vec3& point) const;
  [[nodiscard]] Vec3 at(double position) const;
  // Backwards if `to` is less than `from`.
  [[nodiscard]] Path between(double from, double to) const;
};

struct Corner {
  Vec3 point;
  double radius = 0;
};

// A polyline or polygon whose corners are rounded, as far as there is room.
Path rounded(std::span<const Corner> corners, bool closed);

}  // namespace bimq::geometry
