#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "geometry/measures.hpp"
#include "geometry/mesh.hpp"

namespace bimq::geometry {

inline constexpr Quality kFaceted{Status::kApproximate, "curved surfaces are measured as facets"};
inline constexpr Quality kNotClosed{Status::kOpen, "its faces do not close"};

// A mesh with its figures. Where a formula gives them, they are those of the true curves and not of the facets.
struct Solid {
  Mesh mesh;
  double volume = 0;
  double area = 0;
  std::optional<Vec3> axis;  // As long as the sweep, and along it where it is straight.
  bool curved = false;
  Quality quality;

  // With the facets' own figures. The mesh must be closed, and is turned outwards.
  static Solid of(Mesh mesh, bool curved = false);
  // A surface that encloses nothing.
  static Solid open(Mesh mesh);

  [[nodiscard]] bool closed() const { return quality.status < Status::kOpen; }
  void transform(const Transform& transform);
};

// A solid that many elements may share, and where one of them has it.
struct Instance {
  std::shared_ptr<const Solid> solid;
  Transform placement;

  [[nodiscard]] Solid placed() const;
};

// An element's shape.
struct Body {
  Transform frame;              // From the element's own coordinates to the world's.
  std::vector<Instance> gross;  // Before its openings are cut. In the element's own coordinates,
  std::vector<Instance> net;    // and after.
  Quality quality{Status::kNone};
  bool has_net = false;  // Not so if an opening could not be cut: `net` is then the same as `gross`.
};

Measures measure(const Body& body);

// All the solids' faces as one mesh in world coordinates.
Mesh world_mesh(const Body& body, bool with_openings_cut = true);

}  // namespace bimq::geometry
