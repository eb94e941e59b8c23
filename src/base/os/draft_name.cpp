#include "base/os/draft_name.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <utility>

namespace bimq::os {
namespace {

constexpr std::array kEndingSignals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ};

// A signal handler may take no mutex. A thread holds `drafts_busy` only with those signals blocked.
std::atomic_flag drafts_busy;
DraftName* newest_draft = nullptr;
thread_local sigset_t blocked_before;

sigset_t ending_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kEndingSignals) sigaddset(&signals, signal);
  return signals;
}

void hold_drafts(sigset_t* before) {
  const sigset_t signals = ending_signals();
  pthread_sigmask(SIG_BLOCK, &signals, before);
  while (drafts_busy.test_and_set()) poll(nullptr, 0, 1);
}

void remove_drafts_and_die(int signal) {
  DraftName::remove_all();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  sigset_t pending;
  sigemptyset(&pending);
  sigaddset(&pending, signal);
  pthread_sigmask(SIG_UNBLOCK, &pending, nullptr);
  _exit(128 + signal);  // The first process of a container cannot be ended by its own signal.
}

// A signal that is ignored or handled already does not end the process, and is left so.
void catch_ending_signals() {
  for (const int signal : kEndingSignals) {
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

// A folder is older than the files in it, and so comes after them.
void DraftName::remove_all() {
  hold_drafts(nullptr);
  for (const DraftName* draft = newest_draft; draft != nullptr; draft = draft->next_) {
    if (unlink(draft->path()) != 0) rmdir(draft->path());
  }
}

DraftName::DraftName(std::string path) : path_(std::move(path)) {
  catch_ending_signals();
  const Uninterrupted step;
  next_ = std::exchange(newest_draft, this);
}

DraftName::~DraftName() {
  const Uninterrupted step;
  std::remove(path());
  DraftName** link = &newest_draft;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
}

Uninterrupted::Uninterrupted() { hold_drafts(&blocked_before); }

Uninterrupted::~Uninterrupted() {
  drafts_busy.clear();
  pthread_sigmask(SIG_SETMASK, &blocked_before, nullptr);
}

}  // namespace bimq::os
