#include "query/diff/shapes.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "geometry/solid.hpp"
#include "query/shapes/figures.hpp"
#include "query/shapes/file_order.hpp"

namespace bimq::diff {
namespace {

using geometry::Vec3;
using Number = std::optional<double>;

Vec3 vector_at(std::span<const double> numbers, size_t at = 0) {
  return {numbers[at], numbers[at + 1], numbers[at + 2]};
}

// Integrals over a surface: of 1, of the position and of its square.
struct Moments {
  double area = 0;
  Vec3 first{0};
  double second = 0;

  // A triangle that runs against the normal, as in a hole, counts less than nothing.
  void add(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& normal) {
    const double size = glm::dot(glm::cross(b - a, c - a), normal) / 2;
    const Vec3 sum = a + b + c;
    area += size;
    first += size / 3 * sum;
    second += size / 12 * (glm::dot(a, a) + glm::dot(b, b) + glm::dot(c, c) + glm::dot(sum, sum));
  }
};

Shape shape_of(const geometry::Body& body) {
  Shape shape{.measures = geometry::measure(body)};
  if (!shape.measures.box) return shape;
  const Vec3 origin = vector_at(*shape.measures.box);  // Near the shape, or map coordinates would drown its size.
  const geometry::Mesh mesh = geometry::world_mesh(body);
  const auto point = [&](uint32_t corner) { return mesh.points[mesh.corners[corner]] - origin; };
  Moments moments;
  mesh.for_each_face([&](std::span<const geometry::Mesh::Loop> face) {
    const Vec3 normal = geometry::unit(mesh.area_vector(face));
    for (const geometry::Mesh::Loop& loop : face) {
      for (uint32_t at = loop.begin + 2; at < loop.end; ++at)
        moments.add(point(loop.begin), point(at - 1), point(at), normal);
    }
  });
  const Vec3 mean = moments.area > 0 ? moments.first / moments.area : Vec3(0);
  shape.centroid = {origin.x + mean.x, origin.y + mean.y, origin.z + mean.z};
  if (moments.area > 0) shape.spread = std::sqrt(std::max(0.0, (moments.second / moments.area) - glm::dot(mean, mean)));
  return shape;
}

// Whether a shape closes can hang on a rounding, so a figure that only one has is no difference.
bool differ(Number before, Number after, double slack) { return before && after && std::abs(*before - *after) > slack; }

bool differ(std::span<const double> before, std::span<const double> after, double slack) {
  return !std::ranges::equal(before, after, [&](double a, double b) { return std::abs(a - b) <= slack; });
}

std::span<const double> box_of(const Shape& shape) {
  return shape.measures.box ? std::span<const double>(*shape.measures.box) : std::span<const double>();
}

Datum coordinates(std::span<const double> exact) {
  Datum::List rounded;
  for (const double one : exact) rounded.emplace_back((std::round(one * 1e4) / 1e4) + 0.0);  // Never minus zero.
  return rounded.empty() ? Datum() : Datum(std::move(rounded));
}

Datum measured(Number exact) { return exact ? Datum(round_significant(*exact, 6)) : Datum(); }

}  // namespace

std::vector<Shape> read_shapes(const View& view, std::span<const ElementId> elements) {
  for (const Figure& figure : figures()) {
    if (figure.needs == Figure::Needs::kMeasures) view.require_field(figure.field, false);
  }
  std::vector<Shape> shapes(view.capacity());
  for_each_shape(view, elements, [&](ElementId element) { shapes[element] = shape_of(view.body(element)); });
  return shapes;
}

void compare_shapes(const Shape& before, const Shape& after, double tolerance, Changes& out) {
  const geometry::Measures& from = before.measures;
  const geometry::Measures& to = after.measures;
  // Roughly what shifting every face by a twentieth of the tolerance would add, and one edge by all of it.
  const double volume_slack = std::max(from.surface_area, to.surface_area).value_or(0) * tolerance / 20;
  const double area_slack = 4 * std::max(before.spread, after.spread) * tolerance;
  const bool volume = differ(from.volume, to.volume, volume_slack);
  const bool area = differ(from.surface_area, to.surface_area, area_slack);
  const bool box = differ(box_of(before), box_of(after), tolerance);
  const bool centroid = differ(before.centroid, after.centroid, tolerance);
  const bool spread = differ(before.spread, after.spread, tolerance);
  const bool reshaped = volume || area || from.box.has_value() != to.box.has_value() ||
                        differ(before.spread, after.spread, tolerance / 10);

  const auto add = [&](const char* name, std::string_view unit, Datum old_value, Datum new_value) {
    out.push_back({.kind = reshaped ? Change::Kind::kReshaped : Change::Kind::kMoved,
                   .set = "Geometry",
                   .name = name,
                   .before = {.value = std::move(old_value), .unit = unit},
                   .after = {.value = std::move(new_value), .unit = unit}});
  };
  if (box) add("Box", "m", coordinates(box_of(before)), coordinates(box_of(after)));
  if (volume) add("Volume", "m3", measured(from.volume), measured(to.volume));
  if (area) add("SurfaceArea", "m2", measured(from.surface_area), measured(to.surface_area));
  if (box || volume || area) return;
  if (centroid) add("Centroid", "m", coordinates(before.centroid), coordinates(after.centroid));
  if (spread && !centroid) add("Spread", "m", measured(before.spread), measured(after.spread));
}

}  // namespace bimq::diff
