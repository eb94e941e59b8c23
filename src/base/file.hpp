#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.hpp"

namespace bimq {

// Differs whenever a file was replaced or written to.
struct FileStamp {
  uint64_t device = 0;
  uint64_t inode = 0;
  uint64_t size = 0;
  int64_t modified_ns = 0;
  int64_t changed_ns = 0;

  bool operator==(const FileStamp&) const = default;
  [[nodiscard]] bool same_file(const FileStamp& other) const { return device == other.device && inode == other.inode; }
};

std::optional<FileStamp> stamp_of(const std::string& path);

// A regular file, open for reading. It is read and never mapped: a mapped file that shrinks kills the process.
class File final : public Bytes {
 public:
  static std::shared_ptr<File> open(const std::string& path);

  // A file with no path, which is gone when it is closed. `write` is handed the means to fill it.
  using Append = std::function<void(std::string_view)>;
  static std::shared_ptr<File> temporary(std::string name, const std::function<void(const Append&)>& write);

  // Takes over the descriptor.
  File(std::string name, int descriptor);
  ~File() override;

  [[nodiscard]] uint64_t size() const override { return stamp_.size; }
  void read(uint64_t offset, std::span<char> out) const override;

  // As it was when opened.
  [[nodiscard]] const FileStamp& stamp() const { return stamp_; }
  [[nodiscard]] bool written_since_opened() const;
  // File times move in ticks, so a write in the tick of the last one can leave the stamp as it is. Once this returns,
  // none can.
  void wait_out_tick() const;

 private:
  int descriptor_;
  FileStamp stamp_;
};

// Where a path leads if no link is followed.
struct Reached {
  enum class Kind : uint8_t { kNothing, kFile, kLink, kSpecial };

  Kind kind = Kind::kNothing;  // Also a folder, and what may not be read.
  std::shared_ptr<File> file;
  std::string redirected;  // The path with its first link replaced by that link's target.
};

// `path` is absolute, with no `..`. Each folder is held open while the next is looked up in it, so a link swapped in
// meanwhile is not followed either. A pipe or device is not opened. The file is given `name`.
Reached reach(const std::string& path, std::string name);

// Shows `visit` each path under the folder, nearest first, until it returns false. Enters no link and no hidden folder.
void walk_folder(const std::string& folder, const std::function<bool(const std::string& path)>& visit);

// A file that only grows, or a pipe or device. It is created for its owner alone.
class AppendedFile {
 public:
  explicit AppendedFile(std::string path);
  AppendedFile(const AppendedFile&) = delete;
  AppendedFile& operator=(const AppendedFile&) = delete;
  ~AppendedFile();

  void append(std::string_view text) const;
  [[nodiscard]] FileStamp stamp() const;
  [[nodiscard]] bool is_standard_output() const;

 private:
  std::string path_;
  int descriptor_;
};

// All of a small file, less any byte order mark. Throws an input error past `most_bytes`.
std::string read_text(const Bytes& file, uint64_t most_bytes);
inline std::string read_text(const std::string& path, uint64_t most_bytes) {
  return read_text(*File::open(path), most_bytes);
}

// The file appears whole or not at all.
void write_file(const std::string& path, std::string_view content);

}  // namespace bimq
