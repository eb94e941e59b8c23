#include "base/draft_name.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>

#include "base/error.hpp"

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
  for (const auto& slot : drafts().paths) {
    if (const char* path = slot.load()) rmdir(path);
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

std::string DraftName::beside(const std::string& target) {
  static std::atomic<uint64_t> count = 0;
  // Not made of the target's name, which may be as long as a name can be.
  return std::filesystem::path(target).parent_path() / fmt::format(".bimq-{}-{}.part", getpid(), count++);
}

DraftName::DraftName(std::string path) : path_(std::move(path)) {
  catch_ending_signals();
  for (auto& slot : drafts().paths) {
    if (const char* empty = nullptr; slot.compare_exchange_strong(empty, path_.c_str())) {
      slot_ = &slot;
      return;
    }
  }
  throw Error(ErrorKind::kSystem, "too many files are being written at once");
}

DraftName::~DraftName() {
  std::remove(path());
  *slot_ = nullptr;
  while (drafts().dying) pause();  // The handler, on another thread, may be reading the path.
}

}  // namespace bimq
