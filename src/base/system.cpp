#include "base/system.hpp"

#include <iconv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <new>
#include <system_error>

#include "base/error.hpp"
#include "base/limits.hpp"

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

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) == 1; }

void ignore_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

std::string last_system_error() { return std::generic_category().message(errno); }

char32_t decode_byte(const char* character_set, char byte) {
  iconv_t converter = iconv_open("UTF-32LE", character_set);
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    throw Error(ErrorKind::kSystem, fmt::format("this system cannot convert text from {}", character_set));
  }
  char32_t character = 0xFFFD;
  char* in = &byte;
  char* out = reinterpret_cast<char*>(&character);
  size_t in_left = 1;
  size_t out_left = sizeof character;
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  return character;
}

}  // namespace bimq
