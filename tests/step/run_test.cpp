#include "step/run.hpp"

#include <gtest/gtest.h>

#include <set>
#include <vector>

#include "step/entry.hpp"
#include "support/dice.hpp"

namespace bimq::step {
namespace {

// Clusters of any width, anywhere among the 64-bit numbers, with both ends now and then.
std::set<uint64_t> random_ids(test::Dice& dice) {
  std::set<uint64_t> ids;
  for (uint64_t clusters = 1 + dice.below(4); clusters > 0; --clusters) {
    const uint64_t base = dice.any() >> dice.below(64);
    const uint64_t shift = dice.below(64);
    for (uint64_t count = 1 + dice.below(60); count > 0; --count) ids.insert(base + (dice.any() >> shift));
  }
  if (dice.one_in(4)) ids.insert({0, UINT64_MAX});
  return ids;
}

TEST(RunOfEntries, FindsExactlyItsIdsHoweverTheyAreSpread) {
  for (uint64_t seed = 0; seed < test::rounds(300); ++seed) {
    test::Dice dice(seed);
    const std::set<uint64_t> ids = random_ids(dice);
    std::vector<Entry> entries;
    for (const uint64_t id : ids) entries.push_back({.id = id});
    Arena arena;
    const step::Run<Entry> run(entries, arena);
    ASSERT_FALSE(run.repeats_an_id()) << "seed " << seed;
    for (const uint64_t id : ids) {
      for (const uint64_t sought : {id - 1, id, id + 1}) {
        const Entry* found = run.find(sought);
        ASSERT_EQ(found != nullptr && found->id == sought, ids.contains(sought)) << "seed " << seed;
      }
    }
    const uint64_t repeated = dice.below(entries.size());
    entries.insert(entries.begin() + static_cast<ptrdiff_t>(repeated), Entry(entries[repeated]));
    ASSERT_TRUE(step::Run<Entry>(entries, arena).repeats_an_id()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace bimq::step
