// How an Access opens a model of several files.
#include <algorithm>
#include <filesystem>

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "sources/open.hpp"
#include "workspace/access.hpp"
#include "workspace/roots.hpp"

namespace bimq {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostNamed = 8;

// By name, so that the first error is always the same. Hidden ones are the system's or a tool's.
std::vector<fs::directory_entry> entries_of(const std::string& folder) {
  std::error_code failure;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, failure); entry != fs::directory_iterator(); entry.increment(failure)) {
    Activity::checkpoint();
    if (!entry->path().filename().native().starts_with('.')) entries.push_back(*entry);
  }
  if (failure)
    throw Error(ErrorKind::kInput, "cannot read the folder: " + failure.message(), fs::path(folder).filename());
  std::ranges::sort(entries);
  return entries;
}

}  // namespace

bool counts_as_model(const File& file) {
  const std::string ending = fold_case(fs::path(file.name()).extension().native());
  const bool may_be_anything = ending == ".xml" || ending == ".json" || ending == ".jsonl" || ending == ".xlsx";
  return !may_be_anything || is_model(file);
}

std::optional<std::string> Access::folder_at(const std::string& path) const {
  std::string real = path;
  if (roots_) {
    const Roots::Lookup found = roots_->find(fs::current_path() / path);
    if (found.forbidden || found.file) return std::nullopt;
    real = found.real_path;
  }
  std::error_code absent;
  return fs::is_directory(real, absent) ? std::optional(real) : std::nullopt;
}

size_t Access::add_folder(const std::string& folder, ModelFiles& model) const {
  size_t models = 0;
  std::vector<std::string> others;
  std::vector<std::string> folders;
  for (const fs::directory_entry& entry : entries_of(folder)) {
    const std::string name = entry.path().filename();
    if (folder_at(entry.path())) {
      folders.push_back(printable(name));
      continue;
    }
    const std::shared_ptr<File> file = has_model_ending(name) ? open_path(entry.path()).file : nullptr;
    if (!file || !counts_as_model(*file)) {
      others.push_back(printable(name));
      continue;
    }
    if (!is_utf8(name)) throw Error(ErrorKind::kInput, "a model's name must be UTF-8, to be cited", printable(name));
    check_size(file->size());
    model.add(file, entry.path());
    ++models;
  }
  // A client is told of nothing but models.
  const auto remark = [&](const std::vector<std::string>& names, std::string_view what, std::string_view why) {
    if (names.empty()) return;
    model.remarks.push_back(
        fmt::format("Not read, {}: {}.", why, serving_ ? counted(names.size(), what) : join_some(names, kMostNamed)));
  };
  remark(others, "file", "as no model in a format that bimq reads");
  remark(folders, "folder", "as a folder within the folder");
  return models;
}

void Access::add_path(const std::string& path, ModelFiles& model) const {
  const std::optional<std::string> folder = folder_at(path);
  if (!folder) return add_file(open_path(path), path, model);
  model.key += *folder + '\0';
  if (add_folder(*folder, model) > 0) return;
  throw Error(ErrorKind::kInput, "this folder holds no model; those in folders within it are not looked for", path);
}

void Access::add_file(Opened opened, const std::string& path, ModelFiles& model) const {
  check_size(opened.file->size());
  model.key += opened.key + '\0';
  model.add(std::move(opened.file), path);
}

// False, as for a name that is nothing's, unless it is a folder under the roots with a model in it.
bool Access::add_found_folder(const std::string& name, ModelFiles& model) const {
  for (const fs::path& root : roots_->folders()) {
    const std::optional<std::string> folder = folder_at(root / name);
    if (!folder || add_folder(*folder, model) == 0) continue;
    model.key += *folder + '\0';
    return true;
  }
  return false;
}

ModelFiles Access::open_model_files(std::span<const std::string> names) const {
  ModelFiles model;
  for (const std::string& name : names) {
    check_name(name);
    if (browsing_) {
      if (!add_found_folder(name, model)) add_file(open_found(name), name, model);
      continue;
    }
    for (const std::string& path : given_.empty() ? std::vector{name} : given_as(name).paths) add_path(path, model);
  }
  model.name_entries();
  return model;
}

}  // namespace bimq
