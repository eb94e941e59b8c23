#pragma once

#include <cstdio>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace bimq {

namespace os {
class DraftName;
}

// Throws a system error with the cause of the last failure.
[[noreturn]] void fail_to_write(const std::string& path);
// Throws now what an OutputFile would throw when it is opened, and leaves what is there as it is.
void require_writable(const std::string& path);

// A file that is written piece by piece and appears whole or not at all. Until commit() it is a draft beside its
// path, which goes when this does, or when a signal such as Ctrl-C ends the process. A pipe or device is written to
// directly. Each call throws a system error that names the path.
class OutputFile {
 public:
  explicit OutputFile(std::string path, std::string shown_as = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Buffered, so small pieces are cheap.
  void append(std::string_view text);
  // For a library that writes by name, in place of append(). Not for a pipe or device.
  [[nodiscard]] std::string draft_path() const;
  // The last call.
  void commit();

 private:
  std::string path_;    // For errors.
  std::string target_;  // Where the path's links lead.
  std::unique_ptr<os::DraftName> draft_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
};

// The same for a folder of files, which appear together.
class OutputFolder {
 public:
  explicit OutputFolder(const std::string& path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  OutputFile& add(const std::string& name);
  // The last call. If there is a folder already it is replaced, and `replaced` must name all the files in it.
  void commit(const std::vector<std::string>& replaced);

 private:
  const char* draft_of(const std::string& name);

  std::string target_;
  // In this order, so that the folder is empty by the time that it is removed.
  std::unique_ptr<os::DraftName> draft_;
  std::vector<std::unique_ptr<os::DraftName>> names_;
  std::deque<OutputFile> files_;
};

}  // namespace bimq
