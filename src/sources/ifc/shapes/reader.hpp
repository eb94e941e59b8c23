#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <vector>

#include "geometry/profile.hpp"
#include "geometry/solid.hpp"
#include "geometry/surface.hpp"
#include "sources/ifc/decoder.hpp"

// IFC's shapes as neutral ones. Each kind has a file here. All throw geometry::Unbuildable for what they cannot build.
namespace bimq::ifc {

using geometry::Instance;
using geometry::Path;
using geometry::Solid;
using geometry::Transform;
using geometry::Unbuildable;
using geometry::Vec3;

// A curve that things are placed along. It can be kilometres long, with thousands of them.
struct Alignment {
  Path path;
  std::vector<double> stations;  // The horizontal distance to each point.

  [[nodiscard]] Path between(double from, double to) const;
};

// Reads geometry statements in metres and radians. For one thread at a time.
class ShapeReader {
 public:
  explicit ShapeReader(const Decoding& decoding);

  // Call for each element: it renews the allowance of statements, which ends any cycle or explosion of references.
  void begin_shape();
  void spend(size_t steps);

  void load(const Parameter& reference, Entity& entity);
  // Goes into every entity that can hold another of its kind, so that the depth is bounded.
  class Nested : public Entity {
   public:
    Nested(ShapeReader& reader, const Parameter& reference);
    ~Nested() { --reader_.depth_; }

   private:
    ShapeReader& reader_;
  };

  [[nodiscard]] double metres() const { return metres_; }
  [[nodiscard]] static double number(const Parameter& value);
  [[nodiscard]] double length(const Parameter& value) const { return number(value) * metres_; }
  [[nodiscard]] double length_or(const Parameter& value, double otherwise) const {
    return value.is_null() ? otherwise : length(value);
  }
  [[nodiscard]] double angle(const Parameter& value) const;
  [[nodiscard]] static bool flag(const Parameter& value) { return value.enumeration() != "F"; }

  [[nodiscard]] Vec3 coordinates(const Parameter& list) const;
  Vec3 point(const Parameter& reference);
  std::vector<Vec3> point_list(const Parameter& reference);
  Vec3 direction(const Parameter& reference, const Vec3& otherwise);
  // Any IfcPlacement; null is the identity.
  Transform axes(const Parameter& reference);
  Transform transformation(const Parameter& reference);
  Transform object_placement(const Parameter& reference);

  // What many elements share is built once for its statement, and kept until all of it takes too much room.
  template <typename Build>
  std::vector<Instance> shared(uint64_t ref, Build build) {
    return keep(shapes_, ref, [&] {
      std::vector<Instance> instances = build();
      for (const Instance& instance : instances) kept_points_ += instance.solid->mesh.points.size() + 16;
      return instances;
    });
  }
  std::shared_ptr<const Alignment> alignment(const Parameter& curve);

 private:
  template <typename Built>
  struct Kept {
    Built built;
    size_t steps = 0;  // Spent again at each use, so that a limit is met whether or not it was kept.
    int depth = 0;
  };
  template <typename Built>
  using KeptByRef = boost::unordered_flat_map<uint64_t, Kept<Built>>;

  template <typename Built, typename Build>
  Built keep(KeptByRef<Built>& kept, uint64_t ref, Build build) {
    if (const auto found = kept.find(ref); found != kept.end() && depth_ <= found->second.depth) {
      spend(found->second.steps);
      return found->second.built;
    }
    const size_t before = steps_;
    Built built = build();
    kept[ref] = {.built = built, .steps = steps_ - before, .depth = depth_};
    return built;
  }

  // Exporters use one origin and a few directions all over a file.
  struct RecentVector {
    std::optional<uint64_t> ref;
    Vec3 vector{};
    size_t steps = 0;
  };
  using RecentVectors = std::array<RecentVector, 256>;
  template <typename Read>
  Vec3 recent(RecentVectors& known, const Parameter& reference, Read read);

  Transform parent_placement(const Parameter& reference);
  Vec3 grid_intersection(const Parameter& reference);
  Transform grid_frame(const Parameter& intersection);

  const Document& document_;
  EntityReader reader_;
  double metres_;
  double radians_ = 1;
  int depth_ = 0;
  size_t steps_ = 0;
  KeptByRef<std::vector<Instance>> shapes_;
  KeptByRef<std::shared_ptr<const Alignment>> alignments_;
  KeptByRef<Transform> placements_;
  size_t kept_points_ = 0;
  RecentVectors points_;
  RecentVectors directions_;
};

[[noreturn]] inline void unsupported(const Entity& entity) { throw Unbuildable{entity.ifc_class().name}; }

Path read_curve(ShapeReader& reader, const Parameter& reference);
// The part of a curve from one point on it to another; all of a closed one if they are the same.
Path read_curve_between(ShapeReader& reader, const Parameter& reference, const Vec3& from, const Vec3& to,
                        bool forwards);
// A sweep's Directrix, from its StartParam to its EndParam.
Path read_directrix(ShapeReader& reader, const Entity& sweep);
geometry::Knots read_knots(const Parameter& degree, const Parameter& multiplicities, const Parameter& knots,
                           size_t controls);
std::vector<geometry::Weighted> read_controls(ShapeReader& reader, const Parameter& points, const Parameter& weights);

Path read_curve_segment(ShapeReader& reader, const Entity& segment);
// A gradient curve. `heights` has the distance along `plan` as its x, and the height as its y.
Path with_heights(const Path& plan, const Path& heights);

// Of an IfcPointByDistanceExpression: x along the curve, y to its left.
Transform read_station(ShapeReader& reader, const Entity& expression);

// Several for a composite profile.
std::vector<geometry::Region> read_profile(ShapeReader& reader, const Parameter& reference);
// The line of an open profile, or the outline of a closed one.
Path read_profile_curve(ShapeReader& reader, const Parameter& reference);

// Nothing for a plane.
std::optional<geometry::Surface> read_surface(ShapeReader& reader, const Parameter& reference);

std::vector<Solid> read_sweep(ShapeReader& reader, const Entity& item);
std::vector<Solid> read_sectioned_solid(ShapeReader& reader, const Entity& item);
Solid read_primitive(ShapeReader& reader, const Entity& item);
Solid read_brep(ShapeReader& reader, const Entity& item);
Solid read_shell(ShapeReader& reader, const Parameter& reference);
Solid read_face_set(ShapeReader& reader, const Entity& item);
std::vector<Solid> read_boolean(ShapeReader& reader, const Entity& item);

// Appends a representation item's solids. Points, curves and text have none.
void read_item(ShapeReader& reader, const Parameter& reference, std::vector<Instance>& out);
// Of an IfcProductDefinitionShape: the solids of its body, if it has one.
std::vector<Instance> read_body_items(ShapeReader& reader, const Parameter& product_shape);

}  // namespace bimq::ifc
