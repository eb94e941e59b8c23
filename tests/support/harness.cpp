#include "support/harness.hpp"

#include <cstdlib>
#include <filesystem>

#include "base/file.hpp"
#include "base/parallel.hpp"

namespace bimq::test {

std::string error_of(const std::function<void()>& call, ErrorKind kind) {
  try {
    call();
  } catch (const Error& error) {
    return error.kind() == kind ? error.what() : "an error of another kind";
  }
  return "no error";
}

ThreadCount::ThreadCount(size_t threads) { set_thread_count(threads); }

ThreadCount::~ThreadCount() { set_thread_count(0); }

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "bimq-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::path(std::string_view name) const { return fmt::format("{}/{}", path_, name); }

std::string TemporaryFolder::write(std::string_view name, std::string_view content) const {
  write_file(path(name), content);
  return path(name);
}

}  // namespace bimq::test
