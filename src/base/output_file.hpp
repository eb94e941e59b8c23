#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace bimq {

// A file that is written piece by piece and appears whole or not at all. Until commit() it is a draft beside its
// path, which goes when this does, or when a signal such as Ctrl-C ends the process. A pipe or device is written to
// directly. Each call throws a system error that names the path.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Buffered, so small pieces are cheap.
  void append(std::string_view text);
  // The last call.
  void commit();

 private:
  class DraftName;

  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;  // Where the path's links lead.
  std::unique_ptr<DraftName> draft_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
};

}  // namespace bimq
