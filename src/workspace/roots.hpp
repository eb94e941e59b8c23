#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/file.hpp"

namespace bimq {

// Folders that paths must stay within. Nothing outside them is ever looked at, so no outcome can depend on what is
// there: `..` is resolved in the text of a path, and a link is followed only as far as its target lies inside.
class Roots {
 public:
  struct Lookup {
    bool forbidden = false;      // Outside, or a pipe or device.
    std::shared_ptr<File> file;  // Null if there is none.
    std::string real_path;
  };

  // The links in these absolute paths are the owner's, and are resolved once, now.
  explicit Roots(const std::vector<std::string>& folders);

  [[nodiscard]] const std::vector<std::filesystem::path>& folders() const { return real_; }
  [[nodiscard]] Lookup find(const std::filesystem::path& absolute) const;

 private:
  // The same place, spelled from a root's real path. Empty if it is outside.
  [[nodiscard]] std::filesystem::path inside(const std::filesystem::path& absolute) const;

  std::vector<std::filesystem::path> spelled_;
  std::vector<std::filesystem::path> real_;
};

}  // namespace bimq
