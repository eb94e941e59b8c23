#include "eval/score/statistics.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace bimq::eval {
namespace {

// For each k, the chance of at most k successes, at odds of `in_favour` to `against`. The terms are built outwards
// from the likeliest, so that none overflows.
std::vector<double> binomial_cdf(size_t trials, size_t in_favour, size_t against) {
  const size_t mode = std::min(trials, (trials + 1) * in_favour / (in_favour + against));
  const auto ratio = [](size_t above, size_t below) { return static_cast<double>(above) / static_cast<double>(below); };
  std::vector<double> chances(trials + 1);
  chances[mode] = 1;
  for (size_t k = mode; k < trials; ++k)
    chances[k + 1] = chances[k] * ratio((trials - k) * in_favour, (k + 1) * against);
  for (size_t k = mode; k > 0; --k) chances[k - 1] = chances[k] * ratio(k * against, (trials - k + 1) * in_favour);
  std::partial_sum(chances.begin(), chances.end(), chances.begin());
  const double total = chances.back();
  for (double& chance : chances) chance /= total;
  return chances;
}

}  // namespace

Bootstrap::Bootstrap(uint64_t seed, size_t resamples) {
  std::mt19937_64 engine(seed);  // The standard fixes its sequence, but not what a distribution makes of it.
  draws_.resize(resamples);
  for (double& draw : draws_) draw = (static_cast<double>(engine() >> 12U) + 0.5) * 0x1p-52;
  std::ranges::sort(draws_);
}

std::array<double, 2> Bootstrap::interval(size_t successes, size_t trials) const {
  const std::vector<double> cdf = binomial_cdf(trials, successes, trials - successes);
  const auto resampled = [&](size_t rank) {
    return static_cast<double>(std::ranges::lower_bound(cdf, draws_[rank]) - cdf.begin());
  };
  // Linear between neighbouring ranks, as NumPy and R do by default.
  const auto percentile = [&](size_t fortieths) {
    const size_t position = (draws_.size() - 1) * fortieths;
    const double below = resampled(position / 40);
    const double step = resampled((position / 40) + 1) - below;
    return (below + (step * static_cast<double>(position % 40) / 40)) / static_cast<double>(trials);
  };
  return {percentile(1), percentile(39)};
}

double mcnemar(size_t only_first, size_t only_second) {
  return std::min(1.0, 2 * binomial_cdf(only_first + only_second, 1, 1)[std::min(only_first, only_second)]);
}

std::vector<double> holm(const std::vector<double>& p_values) {
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t at) { return p_values[at]; });
  std::vector<double> adjusted(order.size());
  double highest = 0;
  for (size_t rank = 0; rank < order.size(); ++rank) {
    highest = std::max(highest, p_values[order[rank]] * static_cast<double>(order.size() - rank));
    adjusted[order[rank]] = std::min(1.0, highest);
  }
  return adjusted;
}

}  // namespace bimq::eval
