#include "query/spatial/walk.hpp"

namespace bimq {

std::vector<geometry::Vec3> walk_points(const View& /*view*/, std::string_view /*from*/, std::string_view /*to*/) {
  return {};
}

}  // namespace bimq
