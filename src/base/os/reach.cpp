#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <filesystem>

#include "base/os/files.hpp"

namespace bimq {
namespace {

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
    struct stat status{};
    if (fstatat(descriptor_, entry, &status, AT_SYMLINK_NOFOLLOW) != 0) return {};
    if (S_ISDIR(status.st_mode) || S_ISLNK(status.st_mode)) return {};
    if (!S_ISREG(status.st_mode)) return {.kind = Reached::Kind::kSpecial};
    const int descriptor = openat(descriptor_, entry, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY | O_NOFOLLOW);
    if (descriptor < 0) return {};
    auto file = std::make_shared<File>(std::move(name), descriptor);
    if (os::type_of(descriptor) != std::filesystem::file_type::regular) return {.kind = Reached::Kind::kSpecial};
    return {.kind = Reached::Kind::kFile, .file = std::move(file)};
  }

 private:
  static constexpr int kFlags = O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

  int descriptor_;
};

}  // namespace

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

}  // namespace bimq
