#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

// Only +, -, * and / are used, so every platform gives the same bits.
namespace bimq::eval {

// The 95% percentile bootstrap of a share. The successes in a resample of n outcomes are binomial, so one uniform
// number stands for each resample, and an interval depends on nothing but its two counts and the seed.
class Bootstrap {
 public:
  // `resamples` is at least 2.
  Bootstrap(uint64_t seed, size_t resamples);

  // `trials` is at least 1.
  [[nodiscard]] std::array<double, 2> interval(size_t successes, size_t trials) const;

 private:
  std::vector<double> draws_;  // Rising, in (0, 1).
};

// The exact two-sided p-value, from the pairs in which only the one or only the other side succeeded.
double mcnemar(size_t only_first, size_t only_second);

// Holm's adjustment for testing all of them at once, in the same order.
std::vector<double> holm(const std::vector<double>& p_values);

}  // namespace bimq::eval
