#include <cmath>

#include "geometry/profile.hpp"

namespace bimq::geometry {
namespace {

using Corners = std::vector<Corner>;

Corner at(double x, double y, double radius = 0) { return {.point = {x, y, 0}, .radius = radius}; }

// Completes an outline with the image of its half, traced backwards or, for a half turn, forwards.
Path with_image(Corners half, const Vec3& scale) {
  const size_t count = half.size();
  for (size_t index = 0; index < count; ++index) {
    const Corner corner = half[scale.x * scale.y > 0 ? index : count - 1 - index];
    half.push_back({.point = corner.point * scale, .radius = corner.radius});
  }
  return rounded(half, true);
}

// Half of the change in thickness from a flange's root to its edge.
double taper(const Flange& flange, double outstand) { return std::tan(flange.slope) * outstand / 2; }

}  // namespace

Path rectangle(double width, double depth, double corner_radius) {
  return with_image({at(width / 2, -depth / 2, corner_radius), at(width / 2, depth / 2, corner_radius)}, {-1, 1, 1});
}

Path i_section(const Web& web, const Flange& bottom, const Flange& top) {
  const double y = web.depth / 2;
  const double x = web.thickness / 2;
  const double low = taper(bottom, (bottom.width / 2) - x);
  const double high = taper(top, (top.width / 2) - x);
  return with_image(
      {at(bottom.width / 2, -y), at(bottom.width / 2, -y + bottom.thickness - low, bottom.edge_radius),
       at(x, -y + bottom.thickness + low, bottom.root_radius), at(x, y - top.thickness - high, top.root_radius),
       at(top.width / 2, y - top.thickness + high, top.edge_radius), at(top.width / 2, y)},
      {-1, 1, 1});
}

Path t_section(const Web& web, const Flange& flange, double web_edge_radius, double web_slope) {
  const double y = web.depth / 2;
  const double x = web.thickness / 2;
  const double drop = taper(flange, (flange.width / 2) - x);
  const double spread = std::tan(web_slope) * (web.depth - flange.thickness) / 2;
  return with_image(
      {at(x - spread, -y, web_edge_radius), at(x + spread, y - flange.thickness - drop, flange.root_radius),
       at(flange.width / 2, y - flange.thickness + drop, flange.edge_radius), at(flange.width / 2, y)},
      {-1, 1, 1});
}

Path u_section(const Web& web, const Flange& flange) {
  const double y = web.depth / 2;
  const double x = flange.width / 2;
  const double rise = std::tan(flange.slope);
  return with_image({at(-x, -y), at(x, -y), at(x, -y + flange.thickness - (rise * x), flange.edge_radius),
                     at(-x + web.thickness, -y + flange.thickness + (rise * (x - web.thickness)), flange.root_radius)},
                    {1, -1, 1});
}

Path l_section(const Web& web, const Flange& flange) {
  const double y = web.depth / 2;
  const double x = flange.width / 2;
  const double across_leg = taper(flange, flange.width - web.thickness);
  const double up_leg = taper(flange, web.depth - flange.thickness);
  const Corners corners = {at(-x, -y),
                           at(x, -y),
                           at(x, -y + flange.thickness - across_leg, flange.edge_radius),
                           at(-x + web.thickness + up_leg, -y + flange.thickness + across_leg, flange.root_radius),
                           at(-x + web.thickness - up_leg, y, flange.edge_radius),
                           at(-x, y)};
  return rounded(corners, true);
}

Path z_section(const Web& web, const Flange& flange) {
  const double y = web.depth / 2;
  const double x = web.thickness / 2;
  return with_image(
      {at(-x, -y), at(flange.width - x, -y), at(flange.width - x, -y + flange.thickness, flange.edge_radius),
       at(x, -y + flange.thickness, flange.root_radius)},
      {-1, -1, 1});
}

Path c_section(const Web& web, double width, double lip, double inner_radius) {
  const double y = web.depth / 2;
  const double x = width / 2;
  const double wall = web.thickness;
  const double outer_radius = inner_radius > 0 ? inner_radius + wall : 0;
  return with_image({at(-x, -y, outer_radius), at(x, -y, outer_radius), at(x, -y + lip), at(x - wall, -y + lip),
                     at(x - wall, -y + wall, inner_radius), at(-x + wall, -y + wall, inner_radius)},
                    {1, -1, 1});
}

}  // namespace bimq::geometry
