#include "eval/score/statistics.hpp"

#include <gmock/gmock.h>

#include "support/dice.hpp"

namespace bimq::eval {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

TEST(McNemar, MatchesSumsOfBinomialCoefficients) {
  EXPECT_DOUBLE_EQ(mcnemar(1, 9), 2.0 * (1 + 10) / 1024);
  EXPECT_DOUBLE_EQ(mcnemar(6, 0), 2.0 / 64);
  EXPECT_EQ(mcnemar(0, 0), 1);
}

// statsmodels 0.14.6: contingency_tables.mcnemar([[0, b], [c, 0]], exact=True).pvalue
TEST(McNemar, AgreesWithStatsmodels) {
  const std::vector<std::tuple<size_t, size_t, double>> cases = {{5, 15, 0.04138946533203125},
                                                                 {0, 1, 1.0},
                                                                 {7, 7, 1.0},
                                                                 {59, 121, 4.4344492637551645e-06},
                                                                 {220, 30, 6.819445755530402e-37},
                                                                 {40, 46, 0.5900356111485566},
                                                                 {2400, 2600, 0.004883649737517494},
                                                                 {0, 514, 3.7291703656001034e-155}};
  for (const auto& [b, c, p] : cases) {
    EXPECT_NEAR(mcnemar(b, c) / p, 1, 1e-11) << b << ' ' << c;
    EXPECT_EQ(mcnemar(b, c), mcnemar(c, b));
  }
}

// statsmodels 0.14.6: multitest.multipletests(p, method="holm")[1]
TEST(Holm, AgreesWithStatsmodels) {
  EXPECT_THAT(holm({0.01, 0.04, 0.03, 0.005, 0.6, 0.7}),
              Pointwise(DoubleNear(1e-12), std::vector{0.05, 0.12, 0.12, 0.03, 1.0, 1.0}));
}

// SciPy 1.18.1: stats.bootstrap((np.arange(n) < k,), np.mean, method="percentile", n_resamples=100000, batch=5000,
// rng=np.random.default_rng(1)). Another generator may land one question away.
TEST(Bootstrap, AgreesWithScipy) {
  const std::vector<std::tuple<size_t, size_t, double, double>> cases = {{288, 514, 0.517510, 0.603113},
                                                                         {98, 514, 0.157588, 0.225681},
                                                                         {132, 514, 0.219844, 0.295720},
                                                                         {3, 10, 0, 0.6},
                                                                         {1, 40, 0, 0.075},
                                                                         {55, 56, 0.946429, 1}};
  const Bootstrap bootstrap(1, 100'000);
  for (const auto& [k, n, low, high] : cases) {
    const double tolerance = n == 514 ? 1.01 / 514 : 1e-6;
    EXPECT_THAT(bootstrap.interval(k, n), ElementsAre(DoubleNear(low, tolerance), DoubleNear(high, tolerance))) << k;
  }
}

TEST(Bootstrap, DependsOnTheSeed) {
  EXPECT_EQ(Bootstrap(7, 200).interval(288, 514), Bootstrap(7, 200).interval(288, 514));
  EXPECT_NE(Bootstrap(7, 200).interval(288, 514), Bootstrap(8, 200).interval(288, 514));
}

TEST(Bootstrap, HoldsTheShare) {
  const Bootstrap bootstrap(1, 10'000);
  EXPECT_THAT(bootstrap.interval(0, 9), ElementsAre(0, 0));
  EXPECT_THAT(bootstrap.interval(9, 9), ElementsAre(1, 1));
  test::Dice dice(1);
  for (uint64_t round = 0; round < test::rounds(300); ++round) {
    const size_t n = 1 + dice.below(dice.one_in(2) ? 20 : 5000);
    const size_t k = dice.below(n + 1);
    const auto [low, high] = bootstrap.interval(k, n);
    const double share = static_cast<double>(k) / static_cast<double>(n);
    EXPECT_TRUE(0 <= low && low <= share && share <= high && high <= 1) << k << " of " << n;
  }
}

}  // namespace
}  // namespace bimq::eval
