#include <gmock/gmock.h>

#include <cmath>

#include "geometry/boolean.hpp"
#include "geometry/polygons.hpp"
#include "geometry/shell.hpp"
#include "geometry/sweeps.hpp"
#include "support/dice.hpp"

namespace bimq::geometry {
namespace {

using test::Dice;

double between(Dice& dice, double low, double high) {
  return low + ((high - low) * static_cast<double>(dice.below(100'000)) / 1e5);
}
Vec3 random_vector(Dice& dice, double size) {
  return {between(dice, -size, size), between(dice, -size, size), between(dice, -size, size)};
}
Transform random_motion(Dice& dice, double reach) {
  return Transform::frame(random_vector(dice, reach), random_vector(dice, 1), random_vector(dice, 1));
}

Solid block(const Vec3& low, const Vec3& high) {
  Solid solid = extrude(Region::of(rectangle(high.x - low.x, high.y - low.y)), {0, 0, high.z - low.z});
  solid.transform({.origin = {(low.x + high.x) / 2, (low.y + high.y) / 2, low.z}});
  return solid;
}

// Half are on a coarse grid, so that faces, edges and corners often coincide.
Solid random_solid(Dice& dice, bool on_grid) {
  if (on_grid) {
    const auto corner = [&] { return Vec3(dice.below(3), dice.below(3), dice.below(3)); };
    const Vec3 low = corner();
    return block(low, low + corner() + 1.0);
  }
  const std::array outlines = {rectangle(2, 1), ellipse(1, 1), i_section({2, 0.3}, {2, 0.3, 0.1}, {1, 0.2})};
  Solid solid = extrude(Region::of(dice.pick(outlines)), {0, 0, between(dice, 1, 3)});
  solid.transform(random_motion(dice, 0.7));
  return solid;
}

double volume_of(const Solid& a, Operation operation, const Solid& b) {
  return combine(a, operation, {&b, 1}).mesh.volume();
}

TEST(Cuts, WhatIsLeftAndWhatWasRemovedMakeTheWhole) {
  for (uint64_t seed = 0; seed < test::rounds(120); ++seed) {
    Dice dice(seed);
    Solid a = random_solid(dice, seed % 2 == 0);
    Solid b = random_solid(dice, seed % 2 == 0);
    const Transform motion = seed % 4 == 0 ? random_motion(dice, 1e5) : Transform();
    a.transform(motion);
    b.transform(motion);
    const double common = volume_of(a, Operation::kIntersection, b);
    ASSERT_NEAR(volume_of(a, Operation::kDifference, b) + common, a.mesh.volume(), 1e-4) << "seed " << seed;
    ASSERT_NEAR(volume_of(a, Operation::kUnion, b) + common, a.mesh.volume() + b.mesh.volume(), 1e-4)
        << "seed " << seed;
  }
}

TEST(Cuts, OverlappingAndFlushOpeningsCountOnce) {
  for (uint64_t seed = 0; seed < test::rounds(60); ++seed) {
    Dice dice(seed);
    const std::vector<Solid> openings = {random_solid(dice, true), random_solid(dice, true), random_solid(dice, true)};
    double left = 0;
    for (int cell = 0; cell < 64; ++cell) {
      const Vec3 middle = Vec3(cell & 3, (cell >> 2) & 3, cell >> 4) + 0.5;
      if (std::ranges::none_of(openings, [&](const Solid& one) { return one.mesh.box().meets({middle, middle}, 0); }))
        ++left;
    }
    ASSERT_NEAR(combine(block(Vec3(0), Vec3(4)), Operation::kDifference, openings).volume, left, 1e-9)
        << "seed " << seed;
  }
}

TEST(Cuts, ANearlyFlushOpeningGoesThrough) {
  for (const double gap : {0.0, 1e-9, -1e-7, 1e-6, 1e-5, 1.37e-5, -1e-4, 1e-4}) {
    const Solid opening = block({1, gap, 0}, {2, 0.2 - gap, 2});
    EXPECT_NEAR(combine(block(Vec3(0), {5, 0.2, 3}), Operation::kDifference, {&opening, 1}).volume, 2.6, 1e-3) << gap;
  }
}

TEST(Cuts, AnOpeningNearlyFlushWithAnEndLeavesNoStripThere) {
  for (const double gap : {0.0, 2.7e-8, -2.7e-8, 1e-6, 1e-5, -1e-5}) {
    for (const double beyond : {0.0, 1.0}) {
      const Solid opening = block({4, -beyond, 0}, {5 - gap, 0.2 + beyond, 3});
      const Solid left = combine(block(Vec3(0), {5, 0.2, 3}), Operation::kDifference, {&opening, 1});
      EXPECT_NEAR(left.mesh.box().high.x, 4, 1e-9) << gap;
      EXPECT_NEAR(left.volume, 2.4, 1e-9) << gap;
    }
  }
}

TEST(Measures, RigidMotionAndMirroringKeepThem) {
  for (uint64_t seed = 0; seed < test::rounds(30); ++seed) {
    Dice dice(seed);
    const auto solid = std::make_shared<Solid>(random_solid(dice, false));
    Transform motion = random_motion(dice, 1e6);
    if (dice.one_in(2)) motion.axes[0] = -motion.axes[0];
    const Body body{.frame = motion, .gross = {{solid}}, .net = {{solid}}, .quality = {}, .has_net = true};
    const Measures measures = measure(body);
    EXPECT_NEAR(measures.volume.value_or(0), solid->volume, 1e-9);
    EXPECT_NEAR(measures.surface_area.value_or(0), solid->area, 1e-9);
    EXPECT_NEAR(world_mesh(body).volume(), solid->mesh.volume(), 1e-7);
  }
}

TEST(Shells, AnyFacesMayBeInverted) {
  for (uint64_t seed = 0; seed < test::rounds(60); ++seed) {
    Dice dice(seed);
    Mesh mesh = block(Vec3(0), {1, 2, 3}).mesh;
    mesh.append(block(Vec3(5), Vec3(6)).mesh);
    for (const Mesh::Loop& loop : mesh.loops) {
      if (seed % 2 == 0 ? dice.one_in(3) : loop.begin >= 24) mesh.reverse(loop);
    }
    ASSERT_NEAR(solid_from_faces(mesh).volume, 7, 1e-12) << "seed " << seed;
  }
}

TEST(Shells, ALumpInsideIsACavityAndAMissingFaceLeavesNoVolume) {
  Mesh mesh = block(Vec3(1), Vec3(2)).mesh;
  mesh.reverse();
  mesh.append(block(Vec3(0), Vec3(3)).mesh);
  EXPECT_NEAR(solid_from_faces(mesh).volume, 26, 1e-12);
  mesh.loops.pop_back();
  EXPECT_EQ(solid_from_faces(mesh).quality.status, Status::kOpen);
}

TEST(Faces, ConvexPiecesCoverAnOutlineWithHoles) {
  const Solid solid = extrude(Region::of(i_section({4, 2}, {4, 0.5}, {3, 0.5}), {ellipse(0.5, 0.7)}), {0.3, 0, 1});
  const Mesh pieces = to_mesh(convex_pieces(solid.mesh));
  EXPECT_NEAR(pieces.area(), solid.mesh.area(), 1e-9);
  EXPECT_NEAR(pieces.volume(), solid.mesh.volume(), 1e-9);
}

}  // namespace
}  // namespace bimq::geometry
