#include "eval/batch.hpp"

#include <mutex>
#include <thread>
#include <vector>

#include "base/error.hpp"

namespace bimq::eval {

Tally run_batch(size_t count, size_t done_before, const Pace& pace, const std::function<std::string(size_t)>& job) {
  constexpr size_t kMostErrorsInARow = 20;
  std::mutex mutex;
  Tally tally{.total = count + done_before, .done = done_before};
  size_t next = 0;
  size_t errors_in_a_row = 0;
  std::exception_ptr failure;
  const auto work = [&] {
    std::unique_lock lock(mutex);
    while (next < count && !failure) {
      const size_t mine = next++;
      lock.unlock();
      try {
        const std::string error = job(mine);
        lock.lock();
        ++tally.done;
        errors_in_a_row = error.empty() ? 0 : errors_in_a_row + 1;
        if (!error.empty()) ++tally.errors, tally.last_error = error;
        if (pace.progress) pace.progress(tally);
        if (errors_in_a_row < kMostErrorsInARow || next == count) continue;
        throw Error(
            ErrorKind::kSystem,
            fmt::format("stopped after {} errors in a row, with the rest kept. The last: {}", errors_in_a_row, error));
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        if (!failure) failure = std::current_exception();
      }
    }
  };
  if (pace.progress) pace.progress(tally);
  {
    std::vector<std::jthread> threads;
    while (threads.size() < std::min(pace.jobs, count)) threads.emplace_back(work);
  }
  if (failure) std::rethrow_exception(failure);
  return tally;
}

}  // namespace bimq::eval
