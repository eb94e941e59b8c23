#pragma once

#include <atomic>
#include <functional>
#include <string_view>

namespace bimq {

// One call in progress: its caller can cancel it and hear how far it is. Work deep in a lazy model finds it through
// the thread, and parallel_for carries it to the workers.
class Activity {
 public:
  // Called from any thread, with the share of the stage that is done, from 0 to 1.
  using Listener = std::function<void(std::string_view stage, double share)>;

  explicit Activity(Listener listener = {}) : listener_(std::move(listener)) {}

  void cancel() { cancelled_ = true; }
  [[nodiscard]] bool cancelled() const { return cancelled_; }

  // This thread's, or null.
  static Activity* current();
  // Throws if this thread's activity was cancelled.
  static void checkpoint();
  static void report(std::string_view stage, double share);

  // Makes an activity this thread's for as long as it lives.
  class Scope {
   public:
    explicit Scope(Activity* activity);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Activity* outer_;
  };

 private:
  std::atomic<bool> cancelled_ = false;
  Listener listener_;
};

}  // namespace bimq
