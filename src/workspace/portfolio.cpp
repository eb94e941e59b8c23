#include "workspace/portfolio.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "sources/open.hpp"

namespace bimq {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostOthersNamed = 8;

// An unreadable folder must not pass for an empty one.
void require_readable(const std::string& folder) {
  std::error_code failure;
  const fs::directory_iterator entries(folder, failure);
  if (failure) throw Error(ErrorKind::kInput, "cannot read the folder: " + failure.message(), folder);
}

std::vector<std::string> files_under(const std::string& folder, const std::string& left_out) {
  require_readable(folder);
  std::vector<std::string> paths;
  std::string skipped;
  walk_folder(folder, [&](const std::string& path) {
    if (!skipped.empty() && path.starts_with(skipped)) return true;
    std::error_code absent;
    if (!fs::is_directory(fs::symlink_status(path, absent))) {
      paths.push_back(path);
    } else if (fs::equivalent(path, left_out, absent)) {
      skipped = path + '/';
    } else {
      require_readable(path);
    }
    return true;
  });
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

Portfolio find_portfolio(const Workspace& workspace, const std::string& path, const std::string& left_out) {
  const std::string folder = workspace.access().folder_at(path).value_or("");
  if (folder.empty()) return {.members = {{.name = fs::path(path).filename(), .path = path}}};
  Portfolio portfolio;
  std::vector<std::string> others;
  std::map<std::pair<uint64_t, uint64_t>, std::string> names;
  for (const std::string& found : files_under(folder, left_out)) {
    const std::string name = fs::path(found).lexically_relative(folder);
    try {
      const std::shared_ptr<File> file = has_model_ending(name) ? workspace.access().open(found).file : nullptr;
      if (!file || !counts_as_model(*file)) {
        others.push_back(printable(name));
        continue;
      }
      if (const auto [first, is_new] = names.try_emplace({file->stamp().device, file->stamp().inode}, name); !is_new) {
        portfolio.remarks.push_back(
            printable(fmt::format("{} is the same file as {}, and was read once.", name, first->second)));
        continue;
      }
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kInput) throw;  // Reading it will fail in the same way.
    }
    portfolio.members.push_back({.name = name, .path = found});
  }
  if (portfolio.members.empty()) throw Error(ErrorKind::kInput, "this folder holds no model", path);
  if (!others.empty()) {
    portfolio.remarks.push_back(
        fmt::format("Not read, as no model in a format that bimq reads or as a link to a folder: {}.",
                    join_some(others, kMostOthersNamed)));
  }
  return portfolio;
}

}  // namespace bimq
