#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"

namespace bimq::test {

// The message of the Error that `call` throws. If there is none, or it is of another kind, a text that says only that.
std::string error_of(const std::function<void()>& call, ErrorKind kind = ErrorKind::kInput);

// Sets the process's number of threads for as long as it lives.
class ThreadCount {
 public:
  explicit ThreadCount(size_t threads);
  ThreadCount(const ThreadCount&) = delete;
  ThreadCount& operator=(const ThreadCount&) = delete;
  ~ThreadCount();
};

// A new folder, removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path(std::string_view name) const;
  // Gives the file's path.
  [[nodiscard]] std::string write(std::string_view name, std::string_view content) const;

 private:
  std::string path_;
};

}  // namespace bimq::test
