#include "base/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "base/error.hpp"
#include "base/system.hpp"

namespace bimq {
namespace {

using Status = struct stat;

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

// Closes the descriptor. Leaves the cause in errno if it fails.
bool write_and_close(int descriptor, std::string_view content) {
  if (descriptor < 0) return false;
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) break;
    content.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return close(descriptor) == 0 && content.empty();
}

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
  Status status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(to_stamp(status)) : std::nullopt;
}

std::shared_ptr<File> File::open(const std::string& path) {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (descriptor < 0) throw Error(ErrorKind::kInput, "cannot open: " + last_system_error(), path);
  auto file = std::make_shared<File>(std::filesystem::path(path).filename(), descriptor);
  const mode_t mode = status_of(descriptor).st_mode;
  if (S_ISDIR(mode)) throw Error(ErrorKind::kInput, "this is a folder, not a file", path);
  if (!S_ISREG(mode)) throw Error(ErrorKind::kInput, "this is a pipe or device; save it as a file first", path);
  return file;
}

std::shared_ptr<File> File::temporary(std::string name, const std::function<void(const Append&)>& write) {
  const auto failure = [] {
    return Error(ErrorKind::kSystem, "cannot write a temporary file: " + last_system_error());
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::tmpfile(), std::fclose);
  if (!stream) throw failure();
  write([&](std::string_view text) {
    if (!write_and_close(dup(fileno(stream.get())), text)) throw failure();
  });
  return std::make_shared<File>(std::move(name), dup(fileno(stream.get())));
}

File::File(std::string name, int descriptor)
    : Bytes(std::move(name)), descriptor_(descriptor), stamp_(to_stamp(status_of(descriptor))) {}

File::~File() { close(descriptor_); }

void File::read(uint64_t offset, std::span<char> out) const {
  while (!out.empty()) {
    const ssize_t got = pread(descriptor_, out.data(), out.size(), static_cast<off_t>(offset));
    if (got == 0) throw Error(ErrorKind::kInput, "the file became shorter while it was being read", name());
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) throw Error(ErrorKind::kSystem, "cannot read: " + last_system_error(), name());
    offset += got;
    out = out.subspan(got);
  }
}

bool File::written_since_opened() const { return to_stamp(status_of(descriptor_)) != stamp_; }

void write_file(const std::string& path, std::string_view content) {
  const auto failure = [&] { return Error(ErrorKind::kSystem, "cannot write: " + last_system_error(), path); };
  Status existing{};
  const bool exists = stat(path.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {  // /dev/stdout and the like must not be replaced.
    if (!write_and_close(::open(path.c_str(), O_WRONLY | O_CLOEXEC), content)) throw failure();
    return;
  }
  const std::string target = exists ? std::filesystem::canonical(path).string() : path;
  const std::string draft = fmt::format("{}.{}.part", target, getpid());
  const mode_t mode = exists ? existing.st_mode & 0777U : 0666U;
  if (!write_and_close(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), content) ||
      rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    unlink(draft.c_str());
    errno = cause;
    throw failure();
  }
}

}  // namespace bimq
