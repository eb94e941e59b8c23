#pragma once

#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <random>

namespace bimq::test {

// How many random cases to try. BIMQ_TEST_ROUNDS=50 makes it fifty times the usual.
inline uint64_t rounds(uint64_t usual) {
  const char* factor = std::getenv("BIMQ_TEST_ROUNDS");
  return factor != nullptr ? usual * std::strtoull(factor, nullptr, 10) : usual;
}

// The distributions of <random> differ between libraries; this gives the same numbers everywhere.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  uint64_t any() { return engine_(); }
  uint64_t below(uint64_t bound) { return engine_() % bound; }
  bool one_in(uint64_t chances) { return below(chances) == 0; }
  template <typename Items>
  auto pick(const Items& items) {
    return items[below(std::size(items))];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace bimq::test
