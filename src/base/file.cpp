#include "base/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <climits>
#include <deque>
#include <filesystem>
#include <thread>

#include "base/error.hpp"
#include "base/output_file.hpp"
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

// Without O_NONBLOCK, opening a pipe would wait for a writer.
constexpr int kForReading = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;

// Leaves the cause in errno if it fails.
bool write_all(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR) break;
    content.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return content.empty();
}

bool write_and_close(int descriptor, std::string_view content) {
  if (descriptor < 0) return false;
  const bool written = write_all(descriptor, content);
  return close(descriptor) == 0 && written;
}

class OpenFolder {
 public:
  OpenFolder() : descriptor_(::open("/", kFlags)) {}
  OpenFolder(const OpenFolder&) = delete;
  OpenFolder& operator=(const OpenFolder&) = delete;
  ~OpenFolder() { close(descriptor_); }

  bool enter(const char* name) {
    const int inner = openat(descriptor_, name, kFlags);
    if (inner >= 0) close(std::exchange(descriptor_, inner));
    return inner >= 0;
  }

  // Empty unless it is a link.
  [[nodiscard]] std::string target_of(const char* name) const {
    std::array<char, PATH_MAX> target{};
    const ssize_t length = readlinkat(descriptor_, name, target.data(), target.size());
    return {target.data(), static_cast<size_t>(std::max<ssize_t>(length, 0))};
  }

  [[nodiscard]] Reached open(const char* entry, std::string name) const {
    Status status{};
    if (fstatat(descriptor_, entry, &status, AT_SYMLINK_NOFOLLOW) != 0) return {};
    if (S_ISDIR(status.st_mode) || S_ISLNK(status.st_mode)) return {};
    if (!S_ISREG(status.st_mode)) return {.kind = Reached::Kind::kSpecial};
    const int descriptor = openat(descriptor_, entry, kForReading | O_NOFOLLOW);
    if (descriptor < 0) return {};
    auto file = std::make_shared<File>(std::move(name), descriptor);
    if (!S_ISREG(status_of(descriptor).st_mode)) return {.kind = Reached::Kind::kSpecial};
    return {.kind = Reached::Kind::kFile, .file = std::move(file)};
  }

 private:
  static constexpr int kFlags = O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

  int descriptor_;
};

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
  Status status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(to_stamp(status)) : std::nullopt;
}

std::shared_ptr<File> File::open(const std::string& path) {
  const int descriptor = ::open(path.c_str(), kForReading);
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

void File::wait_out_tick() const {
  constexpr std::chrono::milliseconds kLongestTick(11);
  const auto age = std::chrono::system_clock::now().time_since_epoch() - std::chrono::nanoseconds(stamp_.changed_ns);
  if (age.count() >= 0 && age < kLongestTick) std::this_thread::sleep_for(kLongestTick - age);
}

Reached reach(const std::string& path, std::string name) {
  const std::filesystem::path steps = std::filesystem::path(path).relative_path();
  std::filesystem::path walked = "/";
  OpenFolder folder;
  for (auto step = steps.begin(); step != steps.end(); walked /= *step++) {
    const bool last = std::next(step) == steps.end();
    if (!last && folder.enter(step->c_str())) continue;
    const std::string target = folder.target_of(step->c_str());
    if (target.empty()) return last ? folder.open(step->c_str(), std::move(name)) : Reached();
    walked /= target;
    while (++step != steps.end()) walked /= *step;
    return {.kind = Reached::Kind::kLink, .redirected = walked};
  }
  return {};
}

void walk_folder(const std::string& folder, const std::function<bool(const std::string& path)>& visit) {
  namespace fs = std::filesystem;
  for (std::deque<fs::path> waiting = {folder}; !waiting.empty(); waiting.pop_front()) {
    std::error_code unreadable;
    for (fs::directory_iterator entry(waiting.front(), unreadable); entry != fs::directory_iterator();
         entry.increment(unreadable)) {
      if (entry->path().filename().native().starts_with('.')) continue;
      if (!visit(entry->path())) return;
      if (!entry->is_symlink(unreadable) && entry->is_directory(unreadable)) waiting.push_back(entry->path());
    }
  }
}

AppendedFile::AppendedFile(std::string path)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0600)) {
  if (descriptor_ < 0) throw Error(ErrorKind::kSystem, "cannot write: " + last_system_error(), path_);
  // A pipe with no reader has failed by now; a slow reader is waited for.
  fcntl(descriptor_, F_SETFL, O_APPEND);
}

AppendedFile::~AppendedFile() { close(descriptor_); }

void AppendedFile::append(std::string_view text) const {
  if (!write_all(descriptor_, text)) throw Error(ErrorKind::kSystem, "cannot write: " + last_system_error(), path_);
}

void AppendedFile::flush_to_disk() const {
  if (fdatasync(descriptor_) != 0) throw Error(ErrorKind::kSystem, "cannot write: " + last_system_error(), path_);
}

// A file system that has no locks must still be usable.
bool AppendedFile::try_lock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

FileStamp AppendedFile::stamp() const { return to_stamp(status_of(descriptor_)); }

bool AppendedFile::is_standard_output() const { return stamp().same_file(to_stamp(status_of(STDOUT_FILENO))); }

void make_folder(const std::string& path) {
  std::error_code failure;
  std::filesystem::create_directories(path, failure);
  if (failure) throw Error(ErrorKind::kSystem, "cannot make this folder: " + failure.message(), path);
}

std::string read_text(const Bytes& file, uint64_t most_bytes) {
  if (file.size() > most_bytes) {
    throw Error(ErrorKind::kInput, fmt::format("this is past the limit of {} bytes", most_bytes), file.name());
  }
  return decode_text(file.slice(0, most_bytes), file.name());
}

void write_file(const std::string& path, std::string_view content) {
  OutputFile file(path);
  file.append(content);
  file.commit();
}

}  // namespace bimq
