#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>

// Points, boxes and transforms, in metres.
namespace bimq::geometry {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

inline constexpr double kPi = 3.14159265358979323846;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
// Points closer than this are one.
inline constexpr double kSamePoint = 1e-7;

struct Box {
  Vec3 low{kInfinity};
  Vec3 high{-kInfinity};

  void add(const Vec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void add(const Box& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] Vec3 centre() const { return (low + high) / 2.0; }
  [[nodiscard]] double diagonal() const { return empty() ? 0 : glm::distance(low, high); }
  [[nodiscard]] bool meets(const Box& other, double margin) const {
    return low.x <= other.high.x + margin && other.low.x <= high.x + margin && low.y <= other.high.y + margin &&
           other.low.y <= high.y + margin && low.z <= other.high.z + margin && other.low.z <= high.z + margin;
  }
};

// `otherwise` for a vector with no length.
inline Vec3 unit(const Vec3& vector, const Vec3& otherwise = {0, 0, 1}) {
  const double length = glm::length(vector);
  return length > 1e-150 ? vector / length : otherwise;
}

// The unit vector at right angles to `axis` that is nearest to `wish`, or any if the two are parallel.
inline Vec3 across(const Vec3& axis, const Vec3& wish) {
  Vec3 left = wish - glm::dot(wish, axis) * axis;
  if (glm::dot(left, left) < 1e-18) {
    const Vec3 other = std::abs(axis.x) < 0.9 ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
    left = other - glm::dot(other, axis) * axis;
  }
  return unit(left);
}

struct Transform {
  glm::dmat3 axes{1};
  Vec3 origin{0};

  // Right-handed, with `z` as given and x as near to `x` as can be.
  static Transform frame(const Vec3& origin, const Vec3& z, const Vec3& x) {
    const Vec3 up = unit(z);
    const Vec3 right = across(up, x);
    return {.axes = {right, glm::cross(up, right), up}, .origin = origin};
  }

  Vec3 operator()(const Vec3& point) const { return axes * point + origin; }
  // `inner` applies first.
  Transform operator*(const Transform& inner) const {
    return {.axes = axes * inner.axes, .origin = (*this)(inner.origin)};
  }
  [[nodiscard]] Transform inverse() const {
    const glm::dmat3 back = glm::inverse(axes);
    return {.axes = back, .origin = -(back * origin)};
  }
  // Negative for a mirror image.
  [[nodiscard]] double volume_factor() const { return glm::determinant(axes); }
  // Whether it keeps angles: it turns, mirrors or scales alike in all directions.
  [[nodiscard]] bool is_similarity() const {
    const glm::dmat3 square = glm::transpose(axes) * axes;
    const double off = std::abs(square[0][1]) + std::abs(square[0][2]) + std::abs(square[1][2]) +
                       std::abs(square[1][1] - square[0][0]) + std::abs(square[2][2] - square[0][0]);
    return off <= 1e-9 * square[0][0];
  }
};

}  // namespace bimq::geometry
