#include "base/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "base/draft_name.hpp"
#include "base/error.hpp"
#include "base/system.hpp"

namespace bimq {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const std::string& path) {
  throw Error(ErrorKind::kSystem, "cannot write: " + last_system_error(), path);
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat existing{};
  const bool exists = stat(path_.c_str(), &existing) == 0;
  int descriptor = -1;
  if (exists && !S_ISREG(existing.st_mode)) {  // /dev/stdout and the like must not be replaced.
    descriptor = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    target_ = exists ? fs::canonical(path_).string() : path_;
    draft_ = std::make_unique<DraftName>(DraftName::beside(target_));
    const mode_t mode = exists ? existing.st_mode & 0777U : 0666U;
    descriptor = open(draft_->path(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  }
  if (descriptor < 0) fail();
  stream_.reset(fdopen(descriptor, "w"));
  if (!stream_) {
    close(descriptor);
    throw std::bad_alloc();
  }
}

OutputFile::~OutputFile() = default;

void OutputFile::append(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stream_.get()) != text.size()) fail();
}

void OutputFile::commit() {
  if (stream_.get_deleter()(stream_.release()) != 0) fail();
  if (draft_ && std::rename(draft_->path(), target_.c_str()) != 0) fail();
  draft_.reset();
}

std::string OutputFile::draft_path() const { return draft_->path(); }

void OutputFile::fail() const { fail_to_write(path_); }

OutputFolder::OutputFolder(const std::string& path) {
  const fs::path full = fs::weakly_canonical(fs::absolute(path));
  target_ = full.has_filename() ? full : full.parent_path();
  draft_ = std::make_unique<DraftName>(DraftName::beside(target_));
  struct stat existing{};
  if (mkdir(draft_->path(), stat(target_.c_str(), &existing) == 0 ? existing.st_mode & 0777U : 0777U) != 0) {
    fail_to_write(target_);
  }
}

OutputFolder::~OutputFolder() = default;

OutputFile& OutputFolder::add(const std::string& name) {
  names_.push_back(std::make_unique<DraftName>(fs::path(draft_->path()) / name));
  return files_.emplace_back(names_.back()->path());
}

void OutputFolder::commit(const std::vector<std::string>& replaced) {
  for (OutputFile& file : files_) file.commit();
  // The two folders change places, and so the old files go as drafts do.
  for (const std::string& name : replaced)
    names_.push_back(std::make_unique<DraftName>(fs::path(draft_->path()) / name));
  if (renameat2(AT_FDCWD, draft_->path(), AT_FDCWD, target_.c_str(), replaced.empty() ? 0 : RENAME_EXCHANGE) != 0) {
    fail_to_write(target_);
  }
}

}  // namespace bimq
