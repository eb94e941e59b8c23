#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <new>

#include "base/limits.hpp"
#include "base/system.hpp"

namespace bimq {

Pages::Pages(size_t size) {
  void* first = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (first == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (size >= 4 * limits::kMiB) madvise(first, size, MADV_HUGEPAGE);
#endif
  bytes_ = {static_cast<std::byte*>(first), size};
}

Pages::~Pages() {
  if (!bytes_.empty()) munmap(bytes_.data(), bytes_.size());
}

uint64_t peak_memory_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<uint64_t>(usage.ru_maxrss) * 1024;
}

void release_freed_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace bimq
