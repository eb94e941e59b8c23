#pragma once

#include <cstddef>

// The process's computing threads, and all that bimq asks of oneTBB.
namespace bimq {

// For the whole process; 0 means one for each core. Not to be called while work runs.
void set_thread_count(size_t count);
size_t thread_count();

// Returns at once. `work` must not throw.
void run_when_a_thread_is_free(void (*work)(void*), void* argument);

}  // namespace bimq
