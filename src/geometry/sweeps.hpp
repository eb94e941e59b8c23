#pragma once

#include <functional>

#include "geometry/profile.hpp"
#include "geometry/solid.hpp"

// Solids made by moving a region. Where a region changes on the way, `end` must have as many points as `start`.
namespace bimq::geometry {

Solid extrude(const Region& region, const Vec3& travel);
Solid extrude_tapered(const Region& start, const Region& end, const Vec3& travel);

// Right-handed about the axis. `end` may be null.
Solid revolve(const Region& start, const Region* end, const Vec3& axis_point, const Vec3& axis, double angle);

// Gives where the region's x axis should point, at a point of the path with that tangent.
using SideRule = std::function<Vec3(const Vec3& point, const Vec3& tangent)>;

// With mitred corners. Without a rule the region twists as little as it can.
Solid sweep(const Region& region, const Path& path, const SideRule& side = {}, const Region* end = nullptr);

Solid sphere(double radius);
// From a base in z = 0 to a point above the origin.
Solid cone(const Region& base, double height);

}  // namespace bimq::geometry
