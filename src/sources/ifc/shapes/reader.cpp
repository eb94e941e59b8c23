#include "sources/ifc/shapes/reader.hpp"

#include "base/limits.hpp"

namespace bimq::ifc {

namespace {

double in_range(double number) {
  if (!(std::abs(number) <= 1e15)) throw Unbuildable{"a number is missing or out of range"};
  return number;
}

}  // namespace

ShapeReader::ShapeReader(const Decoding& decoding)
    : document_(decoding.document),
      reader_(decoding.document, decoding.document.geometry_index()),
      metres_(decoding.units.metres_per_length_unit()) {
  const auto unit = decoding.units.by_type.find("PLANEANGLEUNIT");
  if (unit != decoding.units.by_type.end()) radians_ = unit->second.scale;
  // Exporters give a degree to as few as four digits, and a full turn must still be one.
  if (std::abs((radians_ * 180 / geometry::kPi) - 1) < 1e-3) radians_ = geometry::kPi / 180;
}

void ShapeReader::begin_shape() {
  constexpr size_t kMostSharedPoints = 500'000;
  steps_ = 0;
  depth_ = 0;
  if (kept_points_ < kMostSharedPoints) return;
  shapes_.clear();
  alignments_.clear();
  placements_.clear();
  kept_points_ = 0;
}

void ShapeReader::spend(size_t steps) {
  steps_ += steps;
  if (steps_ > limits::kShapeSteps) throw Unbuildable{"more statements and points than the limit"};
}

void ShapeReader::load(const Parameter& reference, Entity& entity) {
  spend(1);
  if (!reader_.load(reference, entity))
    throw Unbuildable{"a statement that it refers to is missing, or of an unknown class"};
}

ShapeReader::Nested::Nested(ShapeReader& reader, const Parameter& reference) : reader_(reader) {
  if (reader.depth_ == limits::kNesting) throw Unbuildable{"it is nested too deeply, or in itself"};
  reader.load(reference, *this);
  ++reader.depth_;
}

double ShapeReader::number(const Parameter& value) { return in_range(value.real().value_or(NAN)); }

double ShapeReader::angle(const Parameter& value) const { return value.is_null() ? 0 : number(value) * radians_; }

Vec3 ShapeReader::coordinates(const Parameter& list) const {
  if (std::array<double, 3> plain{}; list.plain_reals(plain))
    return Vec3(in_range(plain[0]), in_range(plain[1]), in_range(plain[2])) * metres_;
  Vec3 point(0);
  int axis = 0;
  list.for_each([&](const Parameter& value) {
    if (axis < 3) point[axis++] = length(value);
  });
  return point;
}

template <typename Read>
Vec3 ShapeReader::recent(RecentVectors& known, const Parameter& reference, Read read) {
  const std::optional<uint64_t> ref = reference.reference();
  RecentVector& slot = known[ref.value_or(0) % known.size()];
  if (ref && slot.ref == ref) {
    spend(slot.steps);
    return slot.vector;
  }
  const size_t before = steps_;
  Entity entity;
  load(reference, entity);
  const Vec3 vector = read(entity);
  slot = {.ref = ref, .vector = vector, .steps = steps_ - before};
  return vector;
}

Vec3 ShapeReader::point(const Parameter& reference) {
  return recent(points_, reference, [&](Entity& entity) {
    if (entity.is("IfcVertexPoint")) load(entity["VertexGeometry"], entity);
    if (!entity.is("IfcCartesianPoint")) unsupported(entity);
    return coordinates(entity["Coordinates"]);
  });
}

std::vector<Vec3> ShapeReader::point_list(const Parameter& reference) {
  Entity entity;
  load(reference, entity);
  std::vector<Vec3> points;
  entity["CoordList"].for_each([&](const Parameter& list) {
    spend(1);
    points.push_back(coordinates(list));
  });
  return points;
}

Vec3 ShapeReader::direction(const Parameter& reference, const Vec3& otherwise) {
  if (reference.is_null()) return otherwise;
  const auto read = [&](const Entity& entity) { return coordinates(entity["DirectionRatios"]); };
  return geometry::unit(recent(directions_, reference, read), otherwise);
}

}  // namespace bimq::ifc
