#include "query/sql/budget.hpp"

#include <sqlite3.h>

#include <cstdlib>
#include <utility>

#include "base/activity.hpp"
#include "base/error.hpp"

namespace bimq::sqlite {
namespace {

thread_local Budget* current = nullptr;

// Each block starts with its size. What the system's allocator would report can differ from run to run.
int64_t* header_of(void* block) { return block != nullptr ? static_cast<int64_t*>(block) - 1 : nullptr; }

int size_of(void* block) { return block != nullptr ? static_cast<int>(*header_of(block)) : 0; }

void* resize(void* block, int size) {
  if (current != nullptr && !current->grant(size - size_of(block))) return nullptr;
  auto* header = static_cast<int64_t*>(std::realloc(header_of(block), sizeof(int64_t) + size));
  if (header == nullptr) return nullptr;
  *header = size;
  return header + 1;
}

void release(void* block) {
  if (current != nullptr) current->grant(-size_of(block));
  std::free(header_of(block));
}

}  // namespace

Budget::Budget(const SqlLimits& limits) : limits_(limits), deadline_(Clock::now() + limits.time), outer_(current) {
  install_allocator();
  current = this;
}

Budget::~Budget() { current = outer_; }

void Budget::install_allocator() {
  static const bool kInstalled = [] {
    sqlite3_mem_methods methods = {.xMalloc = [](int size) { return resize(nullptr, size); },
                                   .xFree = release,
                                   .xRealloc = resize,
                                   .xSize = size_of,
                                   .xRoundup = [](int size) { return (size + 7) / 8 * 8; },
                                   .xInit = [](void*) { return SQLITE_OK; },
                                   .xShutdown = [](void*) {}};
    // The statistics take a lock for the whole process at each allocation.
    return sqlite3_config(SQLITE_CONFIG_MALLOC, &methods) == SQLITE_OK &&
           sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0) == SQLITE_OK && sqlite3_initialize() == SQLITE_OK;
  }();
  if (!kInstalled) throw Error(ErrorKind::kSystem, "SQLite could not be started with a limit on its memory");
}

bool Budget::exhausted() {
  steps_ = 0;
  if (state_ != State::kWithin) return true;
  if (Clock::now() >= deadline_) state_ = State::kOutOfTime;
  if (Activity::current() != nullptr && Activity::current()->cancelled()) state_ = State::kCancelled;
  return state_ != State::kWithin;
}

void Budget::check() {
  if (!exhausted()) return;
  Activity::checkpoint();
  if (state_ == State::kOutOfMemory) {
    throw usage_error("the query was stopped at its memory limit of {:g} MiB; filter, aggregate or add a LIMIT",
                      static_cast<double>(limits_.memory_bytes) / limits::kMiB);
  }
  throw usage_error("the query was stopped at its time limit of {:g} s; join on id, and give a recursion an end",
                    std::chrono::duration<double>(limits_.time).count());
}

void Budget::spend_at_once(std::string_view function, size_t steps) {
  if (steps > limits_.steps_per_function) {
    throw usage_error("{} was stopped, as it could pass the time limit on operands this long; use a shorter pattern",
                      function);
  }
  spend(steps);
}

void Budget::hold(size_t bytes) {
  if (!grant(static_cast<int64_t>(bytes))) check();
}

bool Budget::grant(int64_t bytes) {
  if (bytes > 0) {
    if (std::cmp_greater(bytes_ + bytes, limits_.memory_bytes)) {
      if (state_ == State::kWithin) state_ = State::kOutOfMemory;
      return false;
    }
    // SQLite reports no progress while it plans, or within one long expression. It does allocate.
    if (is_due(bytes) && exhausted()) return false;
  }
  bytes_ += bytes;
  return true;
}

}  // namespace bimq::sqlite
