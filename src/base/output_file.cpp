#include "base/output_file.hpp"

#include <filesystem>

#include "base/error.hpp"
#include "base/os/draft_name.hpp"
#include "base/os/files.hpp"
#include "base/system.hpp"

namespace bimq {
namespace {

namespace fs = std::filesystem;

fs::file_status status_at(const std::string& path) {
  std::error_code absent;
  return fs::status(path, absent);
}

// What is replaced hands on its permissions.
fs::perms permissions_for(const fs::file_status& replaced, unsigned if_new) {
  return fs::exists(replaced) ? replaced.permissions() & fs::perms::all : static_cast<fs::perms>(if_new);
}

template <typename Step>
auto uninterrupted(Step step) {
  const os::Uninterrupted held;
  return step();
}

}  // namespace

void fail_to_write(const std::string& path) {
  throw Error(ErrorKind::kSystem, "cannot write: " + last_system_error(), path);
}

void require_writable(const std::string& path) {
  // The reader of a pipe would take the trial for the whole output.
  if (!fs::is_other(status_at(path))) const OutputFile trial(path);
}

OutputFile::OutputFile(std::string path, std::string shown_as)
    : path_(shown_as.empty() ? path : std::move(shown_as)), target_(std::move(path)) {
  const fs::file_status existing = status_at(target_);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {  // A device or pipe must not be replaced.
    stream_.reset(os::as_stream(os::open_to_write(target_.c_str())));
  } else {
    if (fs::exists(existing)) target_ = fs::canonical(target_);
    draft_ = std::make_unique<os::DraftName>(os::DraftName::beside(target_));
    stream_.reset(
        os::as_stream(uninterrupted([&] { return os::create_file(draft_->path(), permissions_for(existing, 0666)); })));
  }
  if (!stream_) fail_to_write(path_);
}

OutputFile::~OutputFile() = default;

void OutputFile::append(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stream_.get()) != text.size()) fail_to_write(path_);
}

void OutputFile::commit() {
  if (stream_.get_deleter()(stream_.release()) != 0) fail_to_write(path_);
  if (draft_ && uninterrupted([&] { return std::rename(draft_->path(), target_.c_str()); }) != 0) fail_to_write(path_);
  draft_.reset();
}

std::string OutputFile::draft_path() const { return draft_->path(); }

OutputFolder::OutputFolder(const std::string& path) {
  const fs::path full = fs::weakly_canonical(fs::absolute(path));
  target_ = full.has_filename() ? full : full.parent_path();
  draft_ = std::make_unique<os::DraftName>(os::DraftName::beside(target_));
  const fs::perms permissions = permissions_for(status_at(target_), 0777);
  if (!uninterrupted([&] { return os::create_folder(draft_->path(), permissions); })) fail_to_write(target_);
}

OutputFolder::~OutputFolder() = default;

const char* OutputFolder::draft_of(const std::string& name) {
  return names_.emplace_back(std::make_unique<os::DraftName>(fs::path(draft_->path()) / name))->path();
}

OutputFile& OutputFolder::add(const std::string& name) {
  return files_.emplace_back(draft_of(name), fs::path(target_) / name);
}

void OutputFolder::commit(const std::vector<std::string>& replaced) {
  for (OutputFile& file : files_) file.commit();
  // The two folders change places, and so the old files go as drafts do.
  for (const std::string& name : replaced) draft_of(name);
  const bool moved = uninterrupted([&] {
    return replaced.empty() ? std::rename(draft_->path(), target_.c_str()) == 0
                            : os::exchange(draft_->path(), target_.c_str());
  });
  if (!moved) fail_to_write(target_);
}

}  // namespace bimq
