#include "base/system.hpp"

#include <iconv.h>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <new>
#include <system_error>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace bimq {
namespace {

// After a failed read or write. A parent process may have left the descriptor non-blocking.
bool worth_retrying(int descriptor, int16_t event) {
  pollfd awaited{.fd = descriptor, .events = event};
  return errno == EINTR || (errno == EAGAIN && (poll(&awaited, 1, -1) >= 0 || errno == EINTR));
}

}  // namespace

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

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

size_t read_input(std::span<char> out) {
  for (;;) {
    const ssize_t got = read(STDIN_FILENO, out.data(), out.size());
    if (got >= 0) return got;
    if (!worth_retrying(STDIN_FILENO, POLLIN)) return 0;
  }
}

bool write_output(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(STDOUT_FILENO, text.data(), text.size());
    if (written < 0 && !worth_retrying(STDOUT_FILENO, POLLOUT)) return false;
    text.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) == 1; }

void ignore_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

std::string last_system_error() { return std::generic_category().message(errno); }

std::string take_as_utf8(std::string& bytes, const char* character_set) {
  const std::unique_ptr<void, decltype(&iconv_close)> converter(iconv_open("UTF-8", character_set), iconv_close);
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv(converter.get(), &in, &in_left, &out, &out_left);
  text.resize(text.size() - out_left);
  bytes.erase(0, bytes.size() - in_left);
  return text;
}

std::string decode_text(std::string bytes, std::string_view file) {
  const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::string text = take_as_utf8(bytes, wide ? "UTF-16" : "UTF-8");
  if (bytes.empty()) return text.starts_with("\uFEFF") ? text.substr(3) : text;
  throw Error(ErrorKind::kInput, "this is not UTF-8 text; save it as UTF-8 (in Excel, \"CSV UTF-8\")",
              place_of(file, std::ranges::count(text, '\n') + 1));
}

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
