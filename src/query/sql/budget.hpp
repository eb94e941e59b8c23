#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "query/sql/limits.hpp"

namespace bimq::sqlite {

// The time and memory left to one statement. While it lives, all that SQLite allocates on this thread is charged to it:
// SQLite's own heap limit is one for the whole process, so concurrent calls would use up each other's.
class Budget {
 public:
  explicit Budget(const SqlLimits& limits);
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;
  ~Budget();

  // Must come before any other use of SQLite.
  static void install_allocator();

  [[nodiscard]] const SqlLimits& limits() const { return limits_; }

  // Whether a limit was passed or the call was cancelled. Once true, it stays so.
  bool exhausted();
  // Throws if so.
  void check();
  // Accounts for work of about so many simple steps, and checks now and then.
  void spend(size_t steps) {
    if (is_due(steps)) check();
  }
  // The same for a function that cannot be interrupted. Throws if it could take too long.
  void spend_at_once(std::string_view function, size_t steps);
  // Accounts for memory held outside SQLite until the statement ends.
  void hold(size_t bytes);

  // For the allocator, which must not throw. A negative size gives memory back.
  bool grant(int64_t bytes);

  // Does work whose time is not the statement's fault: a cold model must not fail where a warm one answers.
  template <typename Work>
  void off_the_clock(Work work) {
    const Clock::time_point start = Clock::now();
    work();
    deadline_ += Clock::now() - start;
  }

 private:
  using Clock = std::chrono::steady_clock;
  enum class State : uint8_t { kWithin, kOutOfTime, kOutOfMemory, kCancelled };

  bool is_due(size_t steps) {
    constexpr size_t kStepsBetweenChecks = 100'000;
    steps_ += steps;
    return steps_ >= kStepsBetweenChecks;
  }

  SqlLimits limits_;
  Clock::time_point deadline_;
  int64_t bytes_ = 0;
  size_t steps_ = 0;
  State state_ = State::kWithin;
  Budget* outer_;
};

}  // namespace bimq::sqlite
