#pragma once

#include <functional>
#include <string>

namespace bimq::eval {

struct Tally {
  size_t total = 0;
  size_t done = 0;  // With the errors, and those done before.
  size_t errors = 0;
  std::string last_error;
};

struct Pace {
  size_t jobs = 4;                             // At once. They mostly wait, so this is no count of cores.
  std::function<void(const Tally&)> progress;  // Hears from one thread at a time.
};

// Does `count` jobs, begun in order. Each gives its error, or nothing. After many errors in a row it throws a system
// error: a wrong key must not turn a whole study into errors. Jobs in hand are finished first, as after any exception.
Tally run_batch(size_t count, size_t done_before, const Pace& pace, const std::function<std::string(size_t)>& job);

}  // namespace bimq::eval
