#include "geometry/uprights.hpp"

#include <algorithm>
#include <map>

#include "geometry/polygons.hpp"

namespace bimq::geometry {
namespace {

constexpr double kMostSamples = 400;
constexpr double kSmallestTread = 0.08;

Upright bounds_of(const Mesh& mesh, std::span<const uint32_t> corners, const Vec2& normal) {
  Upright upright{.normal = normal};
  Box box;
  for (const uint32_t corner : corners) {
    const Vec3& point = mesh.points[corner];
    box.add(Vec3(glm::dot(Vec2(point), upright.along()), glm::dot(Vec2(point), normal), point.z));
  }
  upright.centre = box.centre().x * upright.along() + box.centre().y * normal;
  upright.width = box.high.x - box.low.x;
  upright.depth = box.high.y - box.low.y;
  upright.bottom = box.low.z;
  upright.top = box.high.z;
  return upright;
}

}  // namespace

Box Upright::box() const {
  Box box;
  box.add(Vec3(centre - along() * (width / 2), bottom));
  box.add(Vec3(centre + along() * (width / 2), top));
  return box;
}

bool Upright::blocks(const Vec3& from, const Vec3& to) const {
  const double start = glm::dot(Vec2(from) - centre, normal);
  const double end = glm::dot(Vec2(to) - centre, normal);
  if (from.z < bottom || from.z > top || (start < 0) == (end < 0)) return false;
  const Vec2 meeting(glm::mix(from, to, start / (start - end)));
  return std::abs(glm::dot(meeting - centre, along())) <= (width / 2) + kSamePoint;
}

std::vector<Vec3> Upright::samples(double spacing, double z) const {
  const int count = static_cast<int>(std::clamp(std::ceil((width / spacing) - 1e-6), 1.0, kMostSamples));
  std::vector<Vec3> points;
  points.reserve(count);
  for (int at = 0; at < count; ++at) points.emplace_back(centre + along() * (width * (((at + 0.5) / count) - 0.5)), z);
  return points;
}

std::vector<Upright> upright_faces(const Mesh& mesh) {
  std::vector<Upright> faces;
  mesh.for_each_face([&](std::span<const Mesh::Loop> face) {
    const Vec3 normal = unit(mesh.area_vector(face));
    if (std::abs(normal.z) > 0.3) return;
    faces.push_back(bounds_of(mesh, mesh.corners_of(face[0]), glm::normalize(Vec2(normal))));
  });
  return faces;
}

std::optional<Upright> as_panel(const Mesh& mesh) {
  const std::vector<Upright> faces = upright_faces(mesh);
  if (faces.empty()) return std::nullopt;
  const auto size = [](const Upright& face) { return face.width * (face.top - face.bottom); };
  return bounds_of(mesh, mesh.corners, std::ranges::max(faces, {}, size).normal);
}

std::vector<Vec3> tread_centres(const Mesh& stair) {
  std::map<int64_t, std::pair<Vec3, double>> levels;  // Moment and area, by height in centimetres.
  for (const Polygon& face : convex_pieces(stair)) {
    if (face.normal.z < 0.999) continue;
    const auto& points = face.points;
    auto& [moment, total] = levels.try_emplace(std::llround((points[0].z * 100) + 0.123), Vec3(0), 0).first->second;
    for (size_t at = 2; at < points.size(); ++at) {
      const double area = glm::cross(points[at - 1] - points[0], points[at] - points[0]).z / 2;
      moment += (points[0] + points[at - 1] + points[at]) * (area / 3);
      total += area;
    }
  }
  std::vector<Vec3> centres;
  for (const auto& [height, level] : levels) {
    if (level.second >= kSmallestTread) centres.push_back(level.first / level.second);
  }
  return centres;
}

}  // namespace bimq::geometry
