#include "base/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <mutex>
#include <optional>

#include "base/activity.hpp"

namespace bimq {
namespace {

struct Threads {
  std::optional<tbb::global_control> allowed;
  std::optional<tbb::task_arena> arena{std::in_place};
};

// Never destroyed: exit need not wait for idle workers.
Threads& threads() {
  static auto* const kInstance = new Threads;
  return *kInstance;
}

// Hands out pieces in order, so that neighbouring parts of a file are read at about the same time.
class Pieces {
 public:
  Pieces(size_t count, size_t grain, const RangeWork& work) : count_(count), grain_(grain), work_(work) {}

  void work_until_done() {
    const Activity::Scope scope(activity_);
    for (size_t begin = next_.fetch_add(grain_); begin < count_; begin = next_.fetch_add(grain_)) {
      try {
        Activity::checkpoint();
        work_(begin, std::min(begin + grain_, count_));
      } catch (...) {
        fail(begin);
      }
    }
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void fail(size_t begin) {
    next_ = count_;
    const std::scoped_lock lock(mutex_);
    if (failure_ && failed_at_ < begin) return;
    failure_ = std::current_exception();
    failed_at_ = begin;
  }

  size_t count_;
  size_t grain_;
  const RangeWork& work_;
  Activity* activity_ = Activity::current();
  std::atomic<size_t> next_ = 0;
  std::mutex mutex_;
  std::exception_ptr failure_;
  size_t failed_at_ = 0;
};

}  // namespace

void set_thread_count(size_t count) {
  threads().allowed.reset();
  if (count > 0) threads().allowed.emplace(tbb::global_control::max_allowed_parallelism, count);
  threads().arena.emplace(count > 0 ? static_cast<int>(count) : tbb::task_arena::automatic);
}

size_t thread_count() { return threads().arena->max_concurrency(); }

void parallel_for(size_t count, size_t grain, const RangeWork& work) {
  Pieces pieces(count, grain, work);
  const size_t workers = count <= grain ? 1 : std::min(thread_count(), (count + grain - 1) / grain);
  if (workers == 1) {
    pieces.work_until_done();
  } else {
    // Isolated: a thread that waits here may hold a lazy part's lock, and must not pick up work that needs it.
    threads().arena->execute([&] {
      tbb::this_task_arena::isolate(
          [&] { tbb::parallel_for(size_t{0}, workers, [&](size_t) { pieces.work_until_done(); }); });
    });
  }
  pieces.rethrow_failure();
}

}  // namespace bimq
