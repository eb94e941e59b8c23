#include "base/file.hpp"

#include <chrono>
#include <deque>
#include <filesystem>
#include <thread>

#include "base/error.hpp"
#include "base/os/files.hpp"
#include "base/output_file.hpp"
#include "base/system.hpp"

namespace bimq {

std::shared_ptr<File> File::open(const std::string& path) {
  using Type = std::filesystem::file_type;
  const int descriptor = os::open_to_read(path.c_str());
  if (descriptor < 0) throw Error(ErrorKind::kInput, "cannot open: " + last_system_error(), path);
  auto file = std::make_shared<File>(std::filesystem::path(path).filename(), descriptor);
  const Type type = os::type_of(descriptor);
  if (type == Type::directory) throw Error(ErrorKind::kInput, "this is a folder, not a file", path);
  if (type != Type::regular) throw Error(ErrorKind::kInput, "this is a pipe or device; save it as a file first", path);
  return file;
}

std::shared_ptr<File> File::temporary(std::string name, const std::function<void(const Append&)>& write) {
  const auto require = [](bool done) {
    if (!done) throw Error(ErrorKind::kSystem, "cannot write a temporary file: " + last_system_error());
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::tmpfile(), std::fclose);
  require(stream != nullptr);
  write([&](std::string_view text) {
    require(text.empty() || std::fwrite(text.data(), 1, text.size(), stream.get()) == text.size());
  });
  require(std::fflush(stream.get()) == 0);
  const int descriptor = os::duplicate(stream.get());
  require(descriptor >= 0);
  return std::make_shared<File>(std::move(name), descriptor);
}

File::File(std::string name, int descriptor)
    : Bytes(std::move(name)), descriptor_(descriptor), stamp_(os::stamp_of(descriptor)) {}

File::~File() { os::close_file(descriptor_); }

void File::read(uint64_t offset, std::span<char> out) const {
  while (!out.empty()) {
    const int64_t got = os::read_at(descriptor_, offset, out);
    if (got == 0) throw Error(ErrorKind::kInput, "the file became shorter while it was being read", name());
    if (got < 0) throw Error(ErrorKind::kSystem, "cannot read: " + last_system_error(), name());
    offset += got;
    out = out.subspan(got);
  }
}

bool File::written_since_opened() const { return os::stamp_of(descriptor_) != stamp_; }

void File::wait_out_tick() const {
  constexpr std::chrono::milliseconds kLongestTick(11);
  const auto age = std::chrono::system_clock::now().time_since_epoch() - std::chrono::nanoseconds(stamp_.changed_ns);
  if (age.count() >= 0 && age < kLongestTick) std::this_thread::sleep_for(kLongestTick - age);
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

AppendedFile::AppendedFile(std::string path) : path_(std::move(path)), descriptor_(os::open_to_append(path_.c_str())) {
  if (descriptor_ < 0) fail_to_write(path_);
}

AppendedFile::~AppendedFile() { os::close_file(descriptor_); }

void AppendedFile::append(std::string_view text) const {
  const size_t written = os::write_all(descriptor_, text);
  if (written == text.size()) return;
  os::take_back(descriptor_, written);  // The next record would run on from half of this one.
  fail_to_write(path_);
}

void AppendedFile::flush_to_disk() const {
  if (!os::flush_to_disk(descriptor_)) fail_to_write(path_);
}

bool AppendedFile::try_lock() const { return os::try_lock(descriptor_); }

FileStamp AppendedFile::stamp() const { return os::stamp_of(descriptor_); }

bool AppendedFile::is_standard_output() const { return stamp().same_file(os::stamp_of(os::kStandardOutput)); }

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
