#include "base/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <memory>
#include <mutex>
#include <new>
#include <optional>
#include <utility>

namespace bimq {
namespace {

struct Threads {
  std::optional<tbb::global_control> allowed;
  std::unique_ptr<tbb::task_arena> arena = std::make_unique<tbb::task_arena>();
  std::mutex starting;
  bool failed_to_start = false;

  // oneTBB would wait for ever on a start that has thrown once, as it does with no memory.
  void start() {
    const std::scoped_lock lock(starting);
    if (std::exchange(failed_to_start, true)) throw std::bad_alloc();
    arena->initialize();
    failed_to_start = false;
  }
};

// Never destroyed: exit need not wait for idle workers.
Threads& threads() {
  static auto* const kInstance = new Threads;
  return *kInstance;
}

}  // namespace

void set_thread_count(size_t count) {
  threads().allowed.reset();
  if (count > 0) threads().allowed.emplace(tbb::global_control::max_allowed_parallelism, count);
  threads().arena = std::make_unique<tbb::task_arena>(count > 0 ? static_cast<int>(count) : tbb::task_arena::automatic);
}

size_t thread_count() { return threads().arena->max_concurrency(); }

void run_when_a_thread_is_free(void (*work)(void*), void* argument) {
  threads().start();
  threads().arena->enqueue([=] { work(argument); });
}

}  // namespace bimq
