#include "geometry/outline.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/dice.hpp"

namespace bimq::geometry {
namespace {

double coordinate(test::Dice& dice) { return static_cast<double>(dice.below(20'000)) / 1000; }

Outline::Ring star(test::Dice& dice) {
  const Vec2 centre{coordinate(dice), coordinate(dice)};
  const uint64_t corners = 3 + dice.below(150);
  Outline::Ring ring;
  for (uint64_t at = 0; at < corners; ++at) {
    const double angle = 2 * kPi * static_cast<double>(at) / static_cast<double>(corners);
    ring.push_back(centre + Vec2(std::cos(angle), std::sin(angle)) * (1 + (coordinate(dice) / 4)));
  }
  return ring;
}

TEST(IndexedOutline, HoldsTheSamePointsAsItsOutline) {
  for (uint64_t seed = 0; seed < test::rounds(20); ++seed) {
    test::Dice dice(seed);
    const Outline outline{{star(dice), star(dice), star(dice)}};
    const IndexedOutline indexed(outline);
    for (int tries = 0; tries < 200; ++tries) {
      const Vec2 point{coordinate(dice), coordinate(dice)};
      ASSERT_EQ(indexed.contains(point), outline.contains(point)) << "seed " << seed;
    }
  }
}

// Up to two faces take a short cut if they are convex, and three never do.
TEST(Footprint, IsTheSameHoweverOftenAFaceIsRepeated) {
  for (uint64_t seed = 0; seed < test::rounds(200); ++seed) {
    test::Dice dice(seed);
    std::vector<Vec3> face(3 + dice.below(3));
    for (Vec3& corner : face) corner = {coordinate(dice), coordinate(dice), 0};
    Mesh mesh;
    std::vector<Outline> outlines;
    for (int copies = 0; copies < 3; ++copies) {
      mesh.add_polygon(face);
      outlines.push_back(footprint(mesh));
    }
    for (const Outline& outline : outlines) {
      ASSERT_NEAR(outline.area(), outlines.back().area(), 1e-5) << "seed " << seed;
      ASSERT_NEAR(outline.perimeter(), outlines.back().perimeter(), 1e-5) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace bimq::geometry
