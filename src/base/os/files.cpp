#include "base/os/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <tuple>

#include "base/system.hpp"

namespace bimq {
namespace {

using Status = struct stat;

constexpr int kAlways = O_CLOEXEC | O_NOCTTY;

FileStamp to_stamp(const Status& status) {
  const auto nanoseconds = [](const timespec& time) { return (time.tv_sec * 1'000'000'000) + time.tv_nsec; };
  return {.device = status.st_dev,
          .inode = status.st_ino,
          .size = static_cast<uint64_t>(status.st_size),
          .modified_ns = nanoseconds(status.st_mtim),
          .changed_ns = nanoseconds(status.st_ctim)};
}

Status status_of(int descriptor) {
  Status status{};
  fstat(descriptor, &status);
  return status;
}

// After a failed read or write. The descriptor may be non-blocking, as a parent process can leave it.
bool worth_retrying(int descriptor, int16_t event) {
  pollfd awaited{.fd = descriptor, .events = event};
  return errno == EINTR || (errno == EAGAIN && (poll(&awaited, 1, -1) >= 0 || errno == EINTR));
}

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
  Status status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(to_stamp(status)) : std::nullopt;
}

size_t read_input(std::span<char> out) {
  for (;;) {
    const ssize_t got = read(STDIN_FILENO, out.data(), out.size());
    if (got >= 0) return got;
    if (!worth_retrying(STDIN_FILENO, POLLIN)) return 0;
  }
}

bool is_terminal(std::FILE* stream) { return os::is_terminal(fileno(stream)); }

namespace os {

int open_to_read(const char* path) { return open(path, O_RDONLY | O_NONBLOCK | kAlways); }

int open_to_append(const char* path) { return open(path, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | kAlways, 0600); }

int open_to_write(const char* path) { return open(path, O_WRONLY | kAlways); }

int create_file(const char* path, std::filesystem::perms permissions) {
  return open(path, O_WRONLY | O_CREAT | O_EXCL | kAlways, static_cast<mode_t>(permissions));
}

int duplicate(std::FILE* stream) { return fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0); }

std::FILE* as_stream(int descriptor) {
  if (descriptor < 0) return nullptr;
  std::FILE* stream = fdopen(descriptor, "w");
  if (stream == nullptr) close(descriptor);
  return stream;
}

void close_file(int descriptor) { close(descriptor); }

int64_t read_at(int descriptor, uint64_t offset, std::span<char> out) {
  for (;;) {
    const ssize_t got = pread(descriptor, out.data(), out.size(), static_cast<off_t>(offset));
    if (got >= 0 || errno != EINTR) return got;
  }
}

size_t write_all(int descriptor, std::string_view text) {
  size_t done = 0;
  while (done < text.size()) {
    const ssize_t written = write(descriptor, text.data() + done, text.size() - done);
    if (written < 0 && !worth_retrying(descriptor, POLLOUT)) break;
    done += std::max<ssize_t>(written, 0);
  }
  return done;
}

void take_back(int descriptor, size_t bytes) {
  const int cause = errno;
  const off_t end = lseek(descriptor, 0, SEEK_CUR);
  if (end == status_of(descriptor).st_size) std::ignore = ftruncate(descriptor, end - static_cast<off_t>(bytes));
  errno = cause;
}

bool flush_to_disk(int descriptor) { return fdatasync(descriptor) == 0; }

bool try_lock(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

FileStamp stamp_of(int descriptor) { return to_stamp(status_of(descriptor)); }

std::filesystem::file_type type_of(int descriptor) {
  using Type = std::filesystem::file_type;
  const mode_t mode = status_of(descriptor).st_mode;
  if (S_ISREG(mode)) return Type::regular;
  return S_ISDIR(mode) ? Type::directory : Type::unknown;
}

bool is_terminal(int descriptor) { return isatty(descriptor) == 1; }

std::string path_of(std::FILE* stream) { return fmt::format("/dev/fd/{}", fileno(stream)); }

bool ran_out_of_room() { return errno == ENOSPC || errno == EDQUOT || errno == EFBIG; }

bool create_folder(const char* path, std::filesystem::perms permissions) {
  return mkdir(path, static_cast<mode_t>(permissions)) == 0;
}

bool exchange(const char* first, const char* second) {
  return renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE) == 0;
}

}  // namespace os
}  // namespace bimq
