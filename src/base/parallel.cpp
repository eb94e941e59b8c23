#include "base/parallel.hpp"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>

#include "base/activity.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

namespace bimq {
namespace {

// Hands out pieces in order, so that neighbouring parts of a file are read at about the same time.
class Pieces {
 public:
  Pieces(size_t count, size_t grain, const RangeWork& work) : count_(count), grain_(grain), work_(work) {}

  void work_until_done() {
    const Activity::Scope scope(activity_);
    for (size_t begin = next_.fetch_add(grain_); begin < count_; begin = next_.fetch_add(grain_)) {
      try {
        Activity::checkpoint();
        work_(begin, std::min(begin + grain_, count_));
      } catch (...) {
        fail(begin);
      }
    }
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void fail(size_t begin) {
    next_ = count_;
    const std::scoped_lock lock(mutex_);
    if (failure_ && failed_at_ < begin) return;
    failure_ = std::current_exception();
    failed_at_ = begin;
  }

  size_t count_;
  size_t grain_;
  const RangeWork& work_;
  Activity* activity_ = Activity::current();
  std::atomic<size_t> next_ = 0;
  std::mutex mutex_;
  std::exception_ptr failure_;
  size_t failed_at_ = 0;
};

// The threads that help a caller with its pieces. The caller waits only for those that have begun, never for a thread
// to come free: it may hold a lazy part's lock, for which all the others are waiting.
class Helpers {
 public:
  explicit Helpers(Pieces& pieces) : pieces_(&pieces) {}

  static void invite(const std::shared_ptr<Helpers>& helpers) {
    auto invitation = std::make_unique<std::shared_ptr<Helpers>>(helpers);
#ifdef __SANITIZE_THREAD__
    __tsan_release(invitation.get());  // ThreadSanitizer cannot see the hand-over inside oneTBB.
#endif
#ifdef __SANITIZE_ADDRESS__
    __lsan_ignore_object(invitation.get());  // If still queued at exit, only oneTBB's unscanned heap holds it.
#endif
    run_when_a_thread_is_free(accept, invitation.release());
  }

  void dismiss() {
    std::unique_lock lock(mutex_);
    pieces_ = nullptr;
    left_.wait(lock, [&] { return working_ == 0; });
  }

 private:
  static void accept(void* sent) {
#ifdef __SANITIZE_THREAD__
    __tsan_acquire(sent);
#endif
    const std::unique_ptr<std::shared_ptr<Helpers>> invitation(static_cast<std::shared_ptr<Helpers>*>(sent));
    (*invitation)->help();
  }

  void help() {
    std::unique_lock lock(mutex_);
    Pieces* pieces = pieces_;
    if (pieces == nullptr) return;
    ++working_;
    lock.unlock();
    pieces->work_until_done();
    lock.lock();
    if (--working_ == 0) left_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable left_;
  Pieces* pieces_;
  size_t working_ = 0;
};

}  // namespace

void parallel_for(size_t count, size_t grain, const RangeWork& work) {
  Pieces pieces(count, grain, work);
  const size_t workers = count <= grain ? 1 : std::min(thread_count(), (count + grain - 1) / grain);
  const std::shared_ptr<Helpers> helpers = workers > 1 ? std::make_shared<Helpers>(pieces) : nullptr;
  try {
    for (size_t invited = 1; invited < workers; ++invited) Helpers::invite(helpers);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): with fewer helpers the work still gets done.
  }
  pieces.work_until_done();
  if (helpers) helpers->dismiss();
  pieces.rethrow_failure();
}

}  // namespace bimq
