#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <thread>

#include "base/lazy.hpp"
#include "base/parallel.hpp"
#include "support/harness.hpp"

namespace bimq::test {
namespace {

// As in a server: one call builds a lazy part, for which every thread of another call is waiting.
TEST(ParallelWork, GoesOnWhileAllOtherThreadsWaitForIt) {
  const ThreadCount threads(2);
  const Lazy<size_t> part;
  std::latch building(1);
  std::latch waiting(2);
  const auto build = [&] {
    building.count_down();
    waiting.wait();
    std::atomic<size_t> pieces = 0;
    parallel_for(8, 1, [&](size_t, size_t) { ++pieces; });
    return pieces.load();
  };
  const std::jthread builder([&] { part.get(build); });
  building.wait();
  parallel_for(2, 1, [&](size_t, size_t) {
    waiting.count_down();
    EXPECT_EQ(part.get(build), 8);
  });
}

}  // namespace
}  // namespace bimq::test
