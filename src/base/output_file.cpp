#include "base/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <filesystem>

#include "base/error.hpp"
#include "base/system.hpp"

namespace bimq {
namespace {

// What a signal handler may touch: no lock, and nothing that it would have to allocate.
struct Drafts {
  std::array<std::atomic<const char*>, 1024> paths{};
  std::atomic<bool> dying = false;
};

Drafts& drafts() {
  static constinit Drafts all;
  return all;
}

void remove_drafts_and_die(int signal) {
  drafts().dying = true;
  for (const auto& slot : drafts().paths) {
    if (const char* path = slot.load()) unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// A signal that is ignored or handled already does not end the process, and is left so.
void catch_ending_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = remove_drafts_and_die;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

// Whatever has this name is removed in the end, however that comes.
class OutputFile::DraftName {
 public:
  explicit DraftName(const std::filesystem::path& target) {
    static std::atomic<uint64_t> count = 0;
    // Not made of the target's name, which may be as long as a name can be.
    path_ = target.parent_path() / fmt::format(".bimq-{}-{}.part", getpid(), count++);
    catch_ending_signals();
    for (auto& slot : drafts().paths) {
      if (const char* empty = nullptr; slot.compare_exchange_strong(empty, path())) {
        slot_ = &slot;
        return;
      }
    }
    throw Error(ErrorKind::kSystem, "too many files are being written at once", target);
  }
  DraftName(const DraftName&) = delete;
  DraftName& operator=(const DraftName&) = delete;
  ~DraftName() {
    unlink(path());
    *slot_ = nullptr;
    while (drafts().dying) pause();  // The handler, on another thread, may be reading the path.
  }

  [[nodiscard]] const char* path() const { return path_.c_str(); }

 private:
  std::string path_;
  std::atomic<const char*>* slot_ = nullptr;
};

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat existing{};
  const bool exists = stat(path_.c_str(), &existing) == 0;
  int descriptor = -1;
  if (exists && !S_ISREG(existing.st_mode)) {  // /dev/stdout and the like must not be replaced.
    descriptor = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    target_ = exists ? std::filesystem::canonical(path_).string() : path_;
    draft_ = std::make_unique<DraftName>(target_);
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

void OutputFile::fail() const { throw Error(ErrorKind::kSystem, "cannot write: " + last_system_error(), path_); }

}  // namespace bimq
