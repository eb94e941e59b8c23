#pragma once

#include <span>
#include <vector>

#include "geometry/box_tree.hpp"
#include "geometry/mesh.hpp"

namespace bimq::geometry {

// A flat region, in any number of pieces. An outer ring runs anticlockwise and a hole clockwise; none crosses another.
struct Outline {
  using Ring = std::vector<Vec2>;

  std::vector<Ring> rings;

  [[nodiscard]] bool empty() const { return rings.empty(); }
  [[nodiscard]] double area() const;
  // Of the holes too.
  [[nodiscard]] double perimeter() const;
  [[nodiscard]] bool contains(const Vec2& point) const;
  [[nodiscard]] Outline without_holes() const;
};

// For many tests of points, on an outline that may have many rings.
class IndexedOutline {
 public:
  explicit IndexedOutline(Outline outline);

  [[nodiscard]] bool contains(const Vec2& point) const;

 private:
  Outline outline_;
  BoxTree rings_;
};

bool surrounds(const Outline::Ring& ring, const Vec2& point);

// Negative for a hole.
double signed_area(const Outline::Ring& ring);

// What a mesh covers, seen along z. It need not be closed.
Outline footprint(const Mesh& mesh);

Outline unite(std::span<const Outline> outlines);

// With mitred corners. A negative margin shrinks it.
Outline grown(const Outline& outline, double margin);

}  // namespace bimq::geometry
